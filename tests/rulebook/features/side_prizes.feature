Feature: Side prizes

  Background:
    Given an Ontario hall
    And the hall adds the game "First" at $1.00 a sheet
    And the hall adds the game "Later" at $1.00 a sheet

  Scenario: The King's slip follows the record of both games
    Given "First" pays King or Queen $5.00
    And "Later" pays King or Queen $10.00
    And the Evening session of 2027-03-01 opens
    When "First" starts
    And the caller calls 1 16 31 46 61 75
    And Ann claims face 1
    And the part is closed
    Then the King's ball is 61
    And no King or Queen slip is owed
    When "Later" starts
    And the caller calls 75 61
    Then the King or Queen slips owed are $10.00
    When the caller corrects 61 to 62
    Then no King or Queen slip is owed
    When the caller corrects 62 to 61
    And a King or Queen slip is paid
    And the caller removes 61
    Then the hall has lost $10.00 to errors
    When the caller calls 61
    Then no King or Queen slip is owed
    And the hall has lost $0.00 to errors

  Scenario: A shared bingo crowns nobody and pays no neighbour, until a card is found bad
    Given "First" pays Good neighbour $5.00
    And "Later" pays King or Queen $1,000.00
    And the Evening session of 2027-03-01 opens
    When "First" starts
    And the caller calls 1 16 31 46 6 21 36 51 61 66
    And Ann claims face 1
    And Bob claims face 2
    And the part is closed
    And "Later" starts
    And the caller calls 66
    Then there is no King
    And the caller has 0 side prizes to enter
    When the manager rules that Ann had a bad card in "First"
    Then the King's ball is 66
    And the King or Queen slips owed are $1,000.00
    And each King or Queen slip waits for an FRO check
    When the winner has 1 neighbour
    Then the Good neighbour slips owed are $5.00

  Scenario: A sole winner turns out not to be sole
    Given "First" pays Good neighbour $5.00
    And "Later" pays King or Queen $10.00
    And the Evening session of 2027-03-01 opens
    When "First" starts
    And the caller calls 1 16 31 46 6 21 36 51 67 61
    And Bob claims face 2
    And Ann claims face 1
    And the part is closed
    And the winner has 2 neighbours
    Then the Good neighbour slips owed are $5.00, $5.00
    When a Good neighbour slip is paid
    And the caller corrects 67 to 66
    Then each Good neighbour slip waits for a new ruling
    When the manager applies the new ruling
    Then no Good neighbour slip is owed
    And the hall has lost $5.00 to errors
    And there is no King

  Scenario: Each winner has a second chance, and a hold counts it with their share
    Given "First" has the part "One Line" for $900.00
    And "First" pays Second chance $10.00, $550.00
    And the Evening session of 2027-03-01 opens
    When "First" starts
    And the caller calls 1 16 31 46 6 21 36 51 61 66
    And Ann claims face 1
    And Bob claims face 2
    And the part is closed
    Then the caller has 2 side prizes to enter
    And the second chance cannot pick $20.00
    When the second chance picks $550.00
    Then each Second chance slip waits for an FRO check
    And Ann's prize is held for an FRO check
    When the second chance picks $10.00
    Then the Second chance slips owed are $550.00, $10.00
    And Bob's prize can be paid
    And the caller has 0 side prizes to enter

  Scenario: A voided receipt is not the Player of the Event
    Given "First" pays Player of the Event $100.00
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    When "First" starts
    And the caller calls 1-5
    Then the caller has 0 side prizes to enter
    When Cy claims face 1
    And the part is closed
    And the Player of the Event is drawn
    And the receipt that was drawn is voided
    Then no Player of the Event slip is owed
    When the Player of the Event is drawn
    Then the Player of the Event slips owed are $100.00
