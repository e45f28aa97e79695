Feature: Prizes that the balls decide

  Background:
    Given an Ontario hall
    And the hall adds the game "Extra" at $1.00 a sheet

  Scenario: A correction moves a bingo into a higher tier, and brings its hold
    Given "Extra" has the part "One Line" for $1,000.00 within 5, $500.00 within 8, else $200.00
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 70 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $500.00
    When Ann is paid
    And the caller removes 70
    And the manager applies the new ruling
    Then Ann is owed $500.00
    And Ann's prize is held for an FRO check
    And the hall has lost $0.00 to errors

  Scenario: A missed ball drops a bingo a tier, and its hold goes
    Given "Extra" has the part "One Line" for $1,000.00 within 5, else $200.00
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    And the caller inserts 70 before 3
    Then Ann's prize is held for a new ruling
    When the manager applies the new ruling
    Then Ann is owed $200.00
    And Ann's prize can be paid

  Scenario: Tiers are the consolation of a carry-on
    Given "Extra" has the part "One Line" for $300.00 within 10, else $100.00
    And the hall adds the pot "Extra Pot" on "Extra":
      | starts at | $800.00  |
      | count     | 6        |
      | on a win  | carry on |
    And "Extra" pays 2 times on 5 10
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $800.00
    When the caller calls 70 6-10
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $200.00

  Scenario: A level and a bonus ball multiply the prize together, but not the pot beside it
    Given "Extra" has the part "One Line" for $50.00 times the last number, at most $200.00
    And "Extra" is also sold as "Extra Triple" at $3.00, paying 3 times
    And "Extra" pays 2 times on 5
    And the hall adds the pot "Extra Pot" on "Extra":
      | starts at | $70.00   |
      | count     | 6        |
      | on a win  | pay both |
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "Extra Triple"
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $1,270.00
    And Ann's prize is held for an FRO check

  Scenario: A miscall changes the Super Ball after it was paid
    Given "Extra" has the part "One Line" for $2.00 times the first number
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 70 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $140.00
    When Ann is paid
    And the caller corrects 70 to 40
    And the manager applies the new ruling
    Then the hall has lost $60.00 to errors

  Scenario: A drawn Super Ball and a Gold Ball are corrected so that the share is the same
    Given "Extra" has the part "One Line" for $1.00 times the drawn number
    And "Extra" pays 2 times on the Gold Ball
    And the Evening session of 2027-03-01 opens
    And the Gold Ball for "Extra" is 9
    And the Super Ball for "Extra" is 60
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $60.00
    When the Super Ball for "Extra" is 30
    And the Gold Ball for "Extra" is 5
    And the manager applies the new ruling
    Then Ann is owed $60.00
    When the Gold Ball for "Extra" is 4
    And the manager applies the new ruling
    Then Ann is owed $30.00

  Scenario: A bonus can be kept for a sole winner, which a bad card can make
    Given "Extra" has the part "One Line" for $50.00
    And "Extra" pays $15.00 more on 61
    And bonus balls are for a sole winner
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1 16 31 46 6 21 36 51 66 61
    And Ann claims face 1
    And Bob claims face 2
    And the part is closed
    Then the prizes are Ann $25.00, Bob $25.00
    When face 2 is found to be a bad card
    And the manager applies the new ruling
    Then Ann is owed $65.00

  Scenario: A second bingo takes its bonus, whatever the tier
    Given "Extra" has the part "One Line" for $100.00 within 5, else $80.00
    And "Extra" plays on for a second bingo at $40.00
    And "Extra" pays 3 times on 10
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    And the caller calls 6-10
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $120.00
    When face 1 is found to be a bad card
    And the manager applies the new ruling
    Then Bob is owed $240.00
