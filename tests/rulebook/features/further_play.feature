Feature: Free numbers, unused columns, second bingos and several faces

  Background:
    Given an Ontario hall
    And the hall adds the game "Extra" at $1.00 a sheet

  Scenario Outline: The date chooses the free numbers
    Given "Extra" has the part "One Line" for $50.00
    And "Extra" has the <which> free
    And the Evening session of <date> opens
    When "Extra" starts
    And the caller calls 1 2 11 12 13
    Then the record reads <record>

    Examples:
      | which                                   | date       | record  |
      | numbers of the date's parity            | 2027-03-02 | 1 11 13 |
      | numbers ending in the date's last digit | 2027-03-11 | 2 12 13 |

  Scenario: Free numbers alone can make a bingo
    Given "Extra" has the part "Four Corners" for $2.00 times the last number, at least $25.00
    And "Extra" pays 2 times on 65
    And "Extra" has the odd numbers free
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And Ann claims face 1
    Then the claim completed on call 0
    When the part is closed
    Then the prizes are Ann $25.00

  Scenario: A corrected first ball turns the free numbers round
    Given "Extra" has the part "Four Corners" for $50.00
    And "Extra" has the numbers of the first ball's parity free
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 11 13 14
    Then the record reads 11 14
    When Ann claims face 1
    Then the claim completed on call 1
    When the part is closed
    And the caller corrects 11 to 12
    Then the record reads 12 13
    And Ann's prize is held for a new ruling
    When the manager applies the new ruling
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $50.00
    And Ann is owed $0.00

  Scenario: A call corrected to a dead ball moves a bingo into a higher tier
    Given "Extra" has the part "Four Corners" for $100.00 within 4, else $20.00
    And "Extra" calls only B O
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1 12 5 61 65
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $20.00
    When the caller corrects 12 to 21
    Then the record reads 1 5 61 65
    When the manager applies the new ruling
    Then Ann is owed $100.00

  Scenario: Wilds that are no calls leave the count alone, and a second bingo follows the pot
    Given "Extra" has the part "One Line" for $50.00
    And "Extra" has call 1 wild, and its wilds are no calls
    And "Extra" plays on for a second bingo at $10.00
    And the hall adds the pot "Quick" on "Extra":
      | starts at | $300.00 |
      | count     | 3       |
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1 31 16 46
    Then the record reads 1 16 46
    When Ann claims face 1
    And the part is closed
    Then the prizes are Ann $300.00
    When the caller calls 6 36 66
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $10.00

  Scenario: When the first bingo falls, the second takes its place and play goes on
    Given "Extra" has the part "One Line" for $100.00
    And "Extra" plays on for a second bingo at $40.00
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    And the caller calls 6-10
    And Bob claims face 2
    And the part is closed
    And face 1 is found to be a bad card
    And the manager applies the new ruling
    Then Bob is owed $100.00
    And Ann is owed $0.00
    And Bob cannot win with face 2
    When the caller calls 11-15
    And Cy claims face 3
    And the part is closed
    Then the prizes are Cy $40.00
    And the game is over

  Scenario: Two faces are one share, and neither can win the second bingo
    Given "Extra" has the part "One Line" for $60.00
    And "Extra" needs the pattern on 2 faces
    And "Extra" plays on for a second bingo at $20.00
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-10
    And Ann claims faces 1 and 2
    And Bob claims faces 4 and 5
    And the part is closed
    Then the prizes are Ann $30.00, Bob $30.00
    When the caller calls 11-15
    And Ann claims faces 3 and 2
    Then the claim is not valid
    When the caller corrects 10 to 30
    And the manager applies the new ruling
    Then Bob is owed $60.00
    And Ann is owed $0.00

  Scenario: Every scheme at once, against a count below the pattern's size
    Given "Extra" has the part "Letter X" for $80.00
    And "Extra" has the even numbers free
    And "Extra" calls only B I G O
    And "Extra" needs the pattern on 2 faces
    And "Extra" plays on for a second bingo at $20.00
    And the hall adds the pot "Quick" on "Extra":
      | starts at | $300.00 |
      | count     | 7       |
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And face 2 completes on call 0
    And face 1 completes on call 9
    And the caller calls on to call 11
    And Ann claims faces 1 and 2
    Then the claim completed on call 9
    When the part is closed
    Then the prizes are Ann $80.00
    When "Extra" is played
    Then the game is over
    And the "Quick" prize is $300.00 in 7 calls
