Feature: Further cases

  Scenario: Alberta verifies every bingo before the part reopens
    Given an Alberta hall
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Bob buys 1 "6 ON Regular Book"
    And Cy buys 1 "6 ON Regular Book"
    When "Page 2" starts
    And the caller calls 1 16 31 46
    And Bob claims face 2
    And Cy claims face 3
    And the part is closed
    Then the part is still open
    When the caller calls 61
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $50.00

  Scenario: A correction upholds a bingo that was turned down
    Given an Ontario hall
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    When "Page 2" starts
    And the caller calls 1 16 31 46 66
    And Ann claims face 1
    Then the claim is not valid
    When the caller corrects 66 to 61
    And Ann claims face 1
    Then the claim is valid
    When the part is closed
    Then the prizes are Ann $50.00

  Scenario: A miscall found after the game goes in the record, and a true winner keeps the prize
    Given an Ontario hall
    And the Evening session of 2027-03-01 opens
    When "Mini 1" starts
    And the caller calls 70 1-5
    And Ann claims face 1
    And the part is closed
    And the caller corrects 70 to 71
    Then the record reads 71 1-5
    And the game is over
    And Ann's prize can be paid

  Scenario: A dead ball counts once its wild ball is corrected
    Given an Ontario hall
    And the Evening session of 2027-03-01 opens
    When "Page 1" starts
    And the caller calls 1 16 47 27 3
    Then the caller cannot call 27
    And the caller cannot call 47
    When the caller corrects 47 to 40
    Then the record reads 1 16 40 10 20 30 50 60 70 27 3
    When the caller calls 47
    Then the record reads 1 16 40 10 20 30 50 60 70 27 3 47

  Scenario: A corrected wild ball brings the Loonie number
    Given an Ontario hall
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Ann buys 1 "Loonie Pot Ticket"
    And the Loonie indicator is N32
    When "Page 1" starts
    And the caller calls 46 61 23
    Then there is no Loonie number
    When the caller corrects 23 to 22
    Then the Loonie number is N42
    When Ann claims face 6
    And the part is closed
    Then the prizes are Ann $150.00

  Scenario: A second copy of the jackpot's face cannot take the consolation
    Given an Ontario hall
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Bob buys 1 "6 ON Regular Book"
    When "Player's Progressive" starts
    And face 1 completes on call 24
    And Ann claims face 1
    And the part is closed
    And Bob claims a second copy of face 1
    Then the claim is not valid

  Scenario: Leaving after an evacuation changes no refund
    Given an Ontario hall
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    When "Page 2" is played
    And the session is abandoned
    And Ann has to leave
    And Bob has to leave
    And Ann returns 1 "6 ON Regular Book"
    Then the refund is $6.65

  Scenario: A duplicate divides the page's prize by card, and the Loonie by player
    Given an Ontario hall
    And the Loonie pot stands at $297.40
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Bob buys 1 "6 ON Regular Book"
    And Ann buys 1 "Loonie Pot Ticket"
    And Bob buys 1 "Loonie Pot Ticket"
    And the Loonie indicator is B9
    When "Page 2" starts
    And the caller calls 1 16 31 46 9 61
    And Ann claims face 1
    And Ann claims face 4
    And Bob claims a second copy of face 4
    And the part is closed
    Then the prizes are Ann $183.40, Bob $166.70

  Scenario: A ticket without its book wins no Loonie
    Given an Ontario hall
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Ann buys 1 "Loonie Pot Ticket"
    When Ann returns 1 "6 ON Regular Book"
    Then Ann cannot buy 1 "Lightning"
    When Ann buys 1 "Club Special"
    And the Loonie indicator is B9
    And "Page 2" starts
    And the caller calls 1 16 31 46 9 61
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $50.00

  Scenario: A MUST GO that the indicator wins is not played for again
    Given an Ontario hall
    And the Loonie pot stands at $5,000.00
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Bob buys 1 "6 ON Regular Book"
    And Ann buys 1 "Loonie Pot Ticket"
    And the Loonie indicator is B9
    When "Page 5" starts
    And the caller calls 1-4 9 5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $5,051.30
    When the caller calls 61-65 16 31 46 20 34 50
    And Bob claims face 1
    And the part is closed
    Then the prizes are Bob $100.00
    And the game is over
    When the Late Night session of 2027-03-01 opens
    Then the Loonie pot holds $0.00

  Scenario: A seed over the cap fills the next pot, and the rest stays seed
    Given an Ontario hall
    And the Player's Progressive seed stands at $5,600.00
    And the Player's Progressive pot has been capped since 2027-02-28
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    When "Player's Progressive" starts
    And face 1 completes on call 51
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $5,000.00
    When "Player's Progressive" is played
    And the Matinee session of 2027-03-03 opens
    Then the Player's Progressive pot holds $5,000.00
    And the Player's Progressive seed holds $600.00
    And the Player's Progressive prize is $5,000.00 in 50 calls
    When "Player's Progressive" is played
    And the Matinee session of 2027-03-04 opens
    Then the Player's Progressive prize is $5,000.00 in 51 calls

  Scenario: A jackpot stays won when its carry-on is abandoned
    Given an Ontario hall
    And the Player's Progressive pot stands at $1,000.00
    And the Player's Progressive seed stands at $20.00
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Ann buys 3 "Player's Progressive"
    When "Player's Progressive" starts
    And face 1 completes on call 30
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $1,002.00
    When the session is abandoned
    And Ann is paid
    And the Late Night session of 2027-03-01 opens
    Then the Player's Progressive pot holds $20.00

  Scenario: Reconstructing a carry-on leaves the jackpot won
    Given an Ontario hall
    And the Player's Progressive pot stands at $500.00
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Bob buys 1 "6 ON Regular Book"
    And Cy buys 1 "6 ON Regular Book"
    And the crowd buys 150 "Player's Progressive"
    When "Player's Progressive" starts
    And the caller calls 1-5 16-20 31-34 46-50 61-65
    And Ann claims face 1
    And the part is closed
    And the caller calls 6-10 21-25 36-39 51-55 66-70
    And Bob claims face 2
    And the part is closed
    And Bob is paid
    And the manager reconstructs the part, correcting 70 to 75
    Then Ann cannot win with face 1
    When the caller calls 70
    And Cy claims face 2
    And the part is closed
    Then the prizes are Cy $100.00
    And the hall has lost $100.00 to errors
    When the Matinee session of 2027-03-02 opens
    Then the Player's Progressive pot holds $0.00

  Scenario: Reconstructing a Bonanza jackpot brings back its consolation
    Given an Ontario hall
    And the Bonanza pot stands at $500.00
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And the crowd buys 100 "Bonanza"
    When the Bonanza pre-call is 1-39 46-50 61-63 75
    And "Bonanza" starts
    And the caller calls 64 65
    And Ann claims face 1
    And the part is closed
    And the manager reconstructs the part, correcting 65 to 70
    And the caller calls 65
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $25.00
    When the Late Night session of 2027-03-01 opens
    Then the Bonanza pot holds $505.00

  Scenario: A session stays MUST GO after its Loonie is won, and the next is not
    Given an Ontario hall
    And the Loonie pot stands at $5,000.00
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Ann buys 1 "Loonie Pot Ticket"
    And the Loonie indicator is B9
    When "Page 2" starts
    And the caller calls 1 16 31 46 9 61
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $5,051.30
    And the Loonie is MUST GO
    When the Late Night session of 2027-03-01 opens
    And "Page 1" starts
    Then the Loonie is not MUST GO
