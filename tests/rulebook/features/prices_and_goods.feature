Feature: Lower prices, conditions and goods

  Background:
    Given an Ontario hall

  Scenario: The cheaper books are refunded first
    Given "9 ON Regular Book" costs $10.00 after a player's first
    And the Evening session of 2027-03-01 opens
    When Ann buys 1 "9 ON Regular Book"
    And Ann buys 1 "9 ON Regular Book"
    And Bob buys 2 "9 ON Regular Book"
    Then Ann has paid $22.00
    And Bob has paid $22.00
    When Ann returns 1 "9 ON Regular Book"
    Then the refund is $10.00
    When Ann returns 1 "9 ON Regular Book"
    Then the refund is $12.00
    When Ann buys 1 "9 ON Regular Book"
    Then Ann has paid $34.00

  Scenario: What a special needs cannot be returned without it
    Given "Lightning" needs 2 "6 ON Regular Book"
    And the Evening session of 2027-03-01 opens
    When Ann buys 2 "6 ON Regular Book"
    And Ann buys 1 "Lightning"
    Then Ann cannot return 1 "6 ON Regular Book"
    When Ann returns 1 "Lightning"
    And Ann returns 1 "6 ON Regular Book"
    Then Ann cannot buy 1 "Lightning"

  Scenario: Goods are refunded whole, with their tax, even after the close
    Given the hall sells the goods "Dauber" at $2.50 plus 13% tax
    And the hall sells the goods "Coffee" at $2.00 including 5% tax
    And the Evening session of 2027-03-01 opens
    When Ann buys 3 "Dauber"
    And Ann buys 1 "Coffee"
    Then Ann has paid $10.48
    And the hall owes $1.08 in tax
    When the session is closed
    And Ann returns 1 "Dauber"
    Then the refund is $2.83
    When Ann returns 2 "Dauber"
    Then the refund is $5.65
    And the hall owes $0.10 in tax
