Feature: Judging again in Alberta

  Scenario: A bingo that reopened the part was true after all
    Given an Alberta hall
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Bob buys 1 "6 ON Regular Book"
    When "Page 3" starts
    And the caller calls 1 17 49 65 5 19 47 62
    And Ann claims face 1
    And the part is closed
    And face 3 completes on call 20
    And Bob claims face 3
    And the part is closed
    And the caller corrects 62 to 61
    Then Bob's prize is held for a new ruling
    When the manager applies the new ruling
    Then Bob is owed $0.00
    And Ann is owed $100.00
    And Ann's prize is held for a signature
