Feature: Amending an open session

  Background:
    Given an Ontario hall
    And the hall adds the game "Extra" at $1.00 a sheet

  Scenario: A share is of what was paid, at the old price and the new
    Given "Extra" has the part "One Line" for 50% of sales
    And the Evening session of 2027-03-01 opens
    And Ann buys 10 "Extra"
    When the manager changes the price of "Extra" to $2.00
    And Bob buys 10 "Extra"
    And Ann returns 2 "Extra"
    Then the refund is $2.00
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $14.00
    And the manager cannot change the prize of "Extra"
