Feature: Further cases of judging again

  Background:
    Given an Ontario hall
    And the Loonie pot stands at $640.00
    And the Letter X pot stands at $350.00
    And the Player's Progressive pot stands at $3,000.00
    And the Bonanza pot stands at $500.00
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Ann buys 1 "Loonie Pot Ticket"
    And Bob buys 1 "6 ON Regular Book"
    And Bob buys 1 "Loonie Pot Ticket"

  Scenario: A correction that is corrected back frees the prize, with no ruling
    When "Mini 1" starts
    And the caller calls 70 1 16 31 46 61
    And Ann claims face 1
    And the part is closed
    And the caller removes 70
    Then Ann's prize can be paid
    And the claim completed on call 5
    When the caller corrects 61 to 62
    Then Ann's prize is held for a new ruling
    When the caller corrects 62 to 61
    Then no new ruling is needed
    And Ann's prize can be paid

  Scenario: A reopened part goes back to its first winner, who is not paid twice
    When "Page 3" starts
    And the caller calls 1 17 49 65 5 19 47 61
    And Ann claims face 1
    And the part is closed
    And Ann is paid
    And the caller corrects 61 to 62
    And the manager applies the new ruling
    Then the part is still open
    And the hall has lost $400.00 to errors
    And the Letter X prize is $350.00 in 8 calls
    When face 3 completes on call 20
    And Bob claims face 3
    And the part is closed
    And the caller corrects 62 to 61
    Then Bob's prize is held for a new ruling
    When the manager applies the new ruling
    Then Ann is owed $0.00
    And Bob is owed $0.00
    And the hall has lost $0.00 to errors
    When the Late Night session of 2027-03-01 opens
    Then the Letter X prize is $50.00 in 8 calls

  Scenario: A game that was reopened by mistake is over again
    When "Mini 1" starts
    And the caller calls 1 16 31 46 61
    And Ann claims face 1
    And the part is closed
    And the caller corrects 61 to 62
    And the manager applies the new ruling
    Then Ann is owed $0.00
    When the caller corrects 62 to 61
    And the manager applies the new ruling
    Then the game is over
    And Ann is owed $40.00

  Scenario: A missed ball after the last one falls after the close, unless it came first
    When "Page 3" starts
    And the caller calls 1 17 49 65 5 19 47 61
    And Ann claims face 1
    And the part is closed
    And the caller inserts 70 after the close
    And the caller inserts 71 before 70
    Then no new ruling is needed
    When the caller removes 70
    And the caller removes 71
    And the caller inserts 70 before the close
    And the manager applies the new ruling
    Then Ann is owed $50.00

  Scenario: A missed ball between a jackpot and its carry-on leaves the jackpot alone
    Given the crowd buys 75 "Player's Progressive"
    When "Player's Progressive" starts
    And the caller calls 1-5 16-20 31-34 46-50 61-64 6-10 21-25 36-39 51-55 66-69 11-13 65
    And Ann claims face 1
    And the part is closed
    And the caller calls 70
    And Bob claims face 2
    And the part is closed
    And the caller inserts 75 before 70
    Then no new ruling is needed
    When the caller inserts 74 before 65
    Then Ann's prize is held for a new ruling
    And Bob's prize is held for a new ruling
    When the manager applies the new ruling
    Then Ann is owed $50.00
    And Ann's prize can be paid
    And Bob is owed $0.00
    And the game is over
    And the Player's Progressive prize is $3,050.00 in 50 calls

  Scenario: A paid jackpot that was late counts towards the consolation, and ends the carry-on
    Given the crowd buys 75 "Player's Progressive"
    When "Player's Progressive" starts
    And the caller calls 1-5 16-20 31-34 46-50 61-64 6-10 21-25 36-39 51-55 66-69 11-13 65
    And Ann claims face 1
    And the part is closed
    And Ann is paid
    And the caller inserts 75 before 65
    And the manager applies the new ruling
    Then the game is over
    And Ann is owed $0.00
    And the hall has lost $3,000.00 to errors

  Scenario: A paid consolation becomes a jackpot, and its carry-on is then played
    Given the crowd buys 75 "Player's Progressive"
    When "Player's Progressive" starts
    And the caller calls 75
    And face 1 completes on call 51
    And Ann claims face 1
    And the part is closed
    And Ann is paid
    And the caller removes 75
    And the manager applies the new ruling
    Then Ann is owed $3,000.00
    And Ann's prize is held for an FRO check
    And the hall has lost $0.00 to errors
    And the part is still open
    And Ann cannot win with face 1
    When face 2 completes on call 70
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $50.00
    And Bob's prize can be paid

  Scenario: A carry-on's winner within the count takes the pot from a bad card
    Given the crowd buys 75 "Player's Progressive"
    When "Player's Progressive" starts
    And face 1 completes on call 24
    And Ann claims face 1
    And the part is closed
    And Ann is paid
    And face 2 completes on call 48
    And Bob claims face 2
    And the part is closed
    And Bob is paid
    And face 1 is found to be a bad card
    And the manager applies the new ruling
    Then Bob is owed $3,000.00
    And the hall has lost $3,050.00 to errors
    And the part is still open
    And Ann cannot win with face 1
    When Cy claims face 4
    And the part is closed
    Then the prizes are Cy $50.00
    When the Late Night session of 2027-03-01 opens
    Then the Player's Progressive pot holds $0.00

  Scenario: A claim refused on a miscall shares with one made on the same ball
    When "Page 2" starts
    And the caller calls 1 16 31 46 6 21 36 51 61 67
    And Ann claims face 1
    And Bob claims face 2
    And the part is closed
    And the caller corrects 67 to 66
    And the manager applies the new ruling
    Then the prizes are Ann $25.00, Bob $25.00

  Scenario: A claim refused on a miscall came before the bingo that closed the part
    When "Mini 1" starts
    And the caller calls 1 16 31 46 62
    And Ann claims face 1
    And the caller calls 6 21 36 51 66
    And Bob claims face 2
    And the part is closed
    And Bob is paid
    And the caller corrects 62 to 61
    And the manager applies the new ruling
    Then Ann is owed $40.00
    And the hall has lost $40.00 to errors

  Scenario: A false bingo does not win because its number came later
    When "Mini 1" starts
    And the caller calls 70 1 16 31 46
    And Ann claims face 1
    And the caller calls 61 6 21 36 51 66
    And Bob claims face 2
    And the part is closed
    And the caller corrects 70 to 71
    Then no new ruling is needed

  Scenario: A bingo refused within the count, and claimed again after it, takes the jackpot
    When "Page 3" starts
    And the caller calls 1 17 49 65 5 19 47 62
    And Ann claims face 1
    And the caller calls 70
    And the caller corrects 62 to 61
    And Ann claims face 1
    And the part is closed
    Then Ann's prize is held for a new ruling
    When the manager applies the new ruling
    Then Ann is owed $400.00

  Scenario: A corrected wild ball changes every number that went with it
    When "Page 1" starts
    And the caller calls 16 46 11
    And Ann claims face 1
    And the part is closed
    And the caller corrects 11 to 12
    And the manager applies the new ruling
    Then Ann is owed $0.00
    And the part is still open

  Scenario: The indicator was mistyped
    Given the Loonie indicator is G54
    When "Page 2" starts
    And the caller calls 1 16 31 46 55 61
    And Ann claims face 1
    And the part is closed
    And Ann is paid
    And the Loonie indicator is G55
    And the manager applies the new ruling
    Then Ann is owed $642.60
    When the Late Night session of 2027-03-01 opens
    Then the Loonie pot holds $0.00

  Scenario: A Loonie that was not won goes to the next part's winner
    Given the Loonie indicator is G55
    When "Page 2" starts
    And the caller calls 1 16 31 46 55 61
    And Ann claims face 1
    And the part is closed
    And the caller calls 22 37 52 23 53 24 54 38
    And Bob claims face 2
    And the part is closed
    And the Loonie indicator is G54
    And the manager applies the new ruling
    Then Ann is owed $50.00
    And the Loonie prize is $100.00
    And the hall has lost $0.00 to errors

  Scenario: A MUST GO whose only ticket holder had a bad card is played on
    Given the Loonie pot stands at $5,000.00
    When "Page 5" starts
    And the caller calls 6 21 36 51 66
    And Cy claims face 2
    And the part is closed
    And face 1 completes on call 24
    And Ann claims face 1
    And Cy claims face 4
    And the part is closed
    And face 1 is found to be a bad card
    And the manager applies the new ruling
    Then Ann is owed $0.00
    And the part is still open
    When Bob claims face 5
    And the part is closed
    Then the prizes are Bob $5,002.60

  Scenario: A Bonanza that was late gets back the consolation that had started the next pot
    Given the crowd buys 100 "Bonanza"
    When the Bonanza pre-call is 1-39 46-50 61-63 75
    And "Bonanza" starts
    And the caller calls 64 65
    And Ann claims face 1
    And the part is closed
    And the caller inserts 70 before 64
    And the manager applies the new ruling
    Then Ann is owed $25.00
    When the Late Night session of 2027-03-01 opens
    Then the Bonanza pot holds $505.00

  Scenario: After the session a true jackpot is made up by the hall, and the pot is left alone
    When "Super Jackpot" starts
    And the caller calls 1 16 31 46 61 2 17 32 47 62
    And Bob claims face 1
    And the part is closed
    And the caller calls 75
    And face 4 completes on call 51
    And Ann claims face 4
    And the part is closed
    And Ann is paid
    And the session is closed
    And the caller removes 75
    And the manager applies the new ruling
    Then Ann is owed $1,700.00
    And Ann's prize is held for an FRO check
    And the hall has lost $1,700.00 to errors
    When the caller inserts 75 before 1
    And the manager applies the new ruling
    Then Ann is owed $0.00
    And the hall has lost $0.00 to errors
    When the Late Night session of 2027-03-01 opens
    Then the Super Jackpot prize is $2,000.00 in 51 calls

  Scenario: After the session a bad card's pot goes back, and nothing is played again
    When "Page 3" starts
    And the caller calls 1 17 49 65 5 19 47 61
    And Ann claims face 1
    And the part is closed
    And the session is closed
    And face 1 is found to be a bad card
    And the manager applies the new ruling
    Then Ann is owed $0.00
    And the game is over
    And the hall has lost $0.00 to errors
    When the Late Night session of 2027-03-01 opens
    Then the Letter X prize is $400.00 in 8 calls
