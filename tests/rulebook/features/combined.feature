Feature: Schemes combined

  Background:
    Given an Ontario hall
    And the hall adds the game "Extra" at $2.00 a sheet

  Scenario: Levels and a bonus ball multiply a share of both papers' sales, but not the hot ball
    Given "Extra" has the part "One Line" for 50% of sales, at least $20.00, at most $700.00
    And "Extra" is also sold as "Extra Triple" at $5.00, paying 3 times
    And "Extra" pays 2 times on O61
    And the hall adds the pot "Hot Ball" on "Extra":
      | starts at | $100.00                           |
      | grows by  | 10% of "Extra" and "Extra Triple" |
    And the Evening session of 2027-03-01 opens
    And Ann buys 1 "Extra Triple"
    And Bob buys 1 "Extra"
    And the crowd buys 499 "Extra"
    And the crowd buys 39 "Extra Triple"
    And the "Hot Ball" indicator is O61
    When "Extra" starts
    And the caller calls 6-10 1 16 31 46 61
    And Ann claims face 1
    And Bob claims face 4
    And Cy claims face 2 on "Extra"
    And the part is closed
    Then the prizes are Ann $1,310.00, Bob $510.00, Cy $200.00
    And Ann's prize is held for an FRO check
    And Bob's prize can be paid
    When the Evening session of 2027-03-02 opens
    Then the "Hot Ball" prize is $100.00

  Scenario: Super Ball is held to its most, tied, and corrected after it is paid
    Given "Extra" has the part "One Line" for $2.00 times the last number, at least $25.00, at most $100.00
    And "Extra" is also sold as "Extra Double" at $4.00, paying 2 times
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-15 70
    And Ann claims face 1 on "Extra Double"
    And Bob claims face 2 on "Extra"
    And Cy claims face 3 on "Extra"
    And the part is closed
    Then the prizes are Ann $66.70, Bob $33.35, Cy $33.35
    When Bob is paid
    And the caller removes 70
    Then Ann's prize is held for a new ruling
    When the manager applies the new ruling
    Then Ann is owed $20.00
    And Cy is owed $10.00
    And the hall has lost $23.35 to errors

  Scenario: A missed ball drops the first bingo a tier and leaves the second as it was
    Given "Extra" has the part "Four Corners" for $1,000.00 within 4, else $100.00
    And "Extra" calls only B O
    And "Extra" plays on for a second bingo at $25.00
    And "Extra" pays 3 times on 70
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1 30 5 61 65
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $1,000.00
    When the caller calls 6 10 66 70
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $75.00
    When the caller corrects 30 to 13
    And the manager applies the new ruling
    Then Ann is owed $100.00
    And Bob is owed $75.00
    And Ann's prize can be paid

  Scenario: A pot, its carry-on and a second bingo all move up after a bad card
    Given "Extra" has the part "One Line" for $100.00
    And "Extra" plays on for a second bingo at $40.00
    And the hall adds the pot "Quick" on "Extra":
      | starts at   | $500.00      |
      | count       | 10           |
      | count rises | each session |
      | on a win    | carry on     |
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    And the caller calls 6-10
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $100.00
    When the caller calls 11-15
    And Cy claims face 3
    And the part is closed
    Then the prizes are Cy $40.00
    And the game is over
    When face 1 is found to be a bad card
    And the manager applies the new ruling
    Then Bob is owed $500.00
    And Cy is owed $100.00
    And the part is still open
    When Di claims face 4
    And the part is closed
    Then the prizes are Di $40.00
    When the Evening session of 2027-03-02 opens
    Then the "Quick" prize is $500.00 in 10 calls

  Scenario: Two hot balls must go on different parts
    Given "Extra" has the part "One Line" for $20.00
    And "Extra" has the part "Two Lines" for $30.00
    And the hall adds the pot "Early" on "Extra":
      | starts at | $100.00    |
      | cap       | $100.00    |
      | must go   | at the cap |
      | parts     | 1          |
    And the hall adds the pot "Late" on "Extra":
      | starts at | $200.00    |
      | cap       | $200.00    |
      | must go   | at the cap |
    When the Evening session of 2027-03-01 opens
    And "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $120.00
    When the caller calls 16-20
    And Bob claims face 4
    And the part is closed
    Then the prizes are Bob $230.00

  Scenario: A hot ball must go on a page that is not the Loonie's
    Given "Extra" has the part "One Line" for $20.00
    And the hall adds the pot "Jar" on "Page 2":
      | starts at | $300.00    |
      | cap       | $300.00    |
      | must go   | at the cap |
      | parts     | 1          |
    And the Loonie pot stands at $5,000.00
    When the Evening session of 2027-03-01 opens
    And Ann buys 1 "6 ON Regular Book"
    And Ann buys 1 "Loonie Pot Ticket"
    And "Page 2" starts
    Then the Loonie is MUST GO
    When the caller calls 1-5 9
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $350.00
    When the caller removes 9
    And the manager applies the new ruling
    Then Ann is owed $350.00

  Scenario: A pot fed by two products, with refunds, stepped and amended prices
    Given "Extra" has the part "Full Card" for 40% of sales
    And the hall adds the game "Other" at $3.00 a sheet
    And "Other" has the part "One Line" for $10.00
    And "Extra" costs $1.25 after a player's first
    And the hall adds the pot "Both" on "Extra":
      | grows by | 33.33% of "Extra" and "Other" |
      | count    | 50                            |
    And the Evening session of 2027-03-01 opens
    When Ann buys 3 "Extra"
    And Ann buys 2 "Other"
    And the manager changes the price of "Extra" to $1.00
    And Ann buys 1 "Extra"
    And Bob buys 2 "Extra"
    Then Ann has paid $11.50
    And Bob has paid $2.00
    When Ann returns 2 "Extra"
    Then the refund is $2.25
    When Ann returns 1 "Other"
    Then the "Both" prize is $2.75 in 50 calls
    And the "Both" consolation is $2.10
    When "Extra" is played
    And Ann returns 1 "Other"
    And the session is closed
    Then the "Both" pot holds $2.75

  Scenario: A correction takes back the win in the third session at the cap
    Given "Extra" has the part "Full Card" for $200.00 within 53, else $100.00
    And the hall adds the pot "Big" on "Extra":
      | stands at   | $900.00                 |
      | starts at   | $100.00                 |
      | grows by    | 50% of "Extra"          |
      | cap         | $1,000.00               |
      | count       | 50                      |
      | count rises | each session at the cap |
      | must go     | in session 3 at the cap |
    When the Evening session of 2027-03-01 opens
    And the crowd buys 150 "Extra"
    And "Extra" is played
    And the Evening session of 2027-03-08 opens
    Then the "Big" prize is $1,000.00 in 51 calls
    When "Extra" starts
    And the caller calls 6-15 21-30 36-42 1-5 16-20 31-34 46-50 61-65
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $1,000.00
    When the caller inserts 75 before 1
    And the manager applies the new ruling
    Then Ann is owed $200.00
    And Ann's prize can be paid
    When the Evening session of 2027-03-15 opens
    Then the "Big" prize is $1,000.00 in 52 calls
    And the "Big" is MUST GO

  Scenario: A second bingo wins the hot ball, and a correction takes it away
    Given "Extra" has the part "One Line" for $100.00
    And "Extra" plays on for a second bingo at $40.00
    And "Extra" is also sold as "Extra Double" at $4.00, paying 2 times
    And the hall adds the pot "Hot Ball" on "Extra":
      | starts at | $950.00          |
      | grows by  | $25.00 a session |
    And the Evening session of 2027-03-01 opens
    And the "Hot Ball" indicator is B10
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    And the caller calls 21 36 51 6-10
    And Bob claims face 2 on "Extra Double"
    And the part is closed
    Then the prizes are Bob $1,030.00
    And Bob's prize is held for an FRO check
    When the caller inserts 66 before 7
    And the manager applies the new ruling
    Then Bob is owed $80.00
    When the Evening session of 2027-03-02 opens
    Then the "Hot Ball" prize is $975.00

  Scenario: What is sold after a pot's game has started goes to its next prize
    Given "Extra" has the part "Full Card" for $10.00
    And the hall adds the game "Other" at $1.00 a sheet
    And "Other" has the part "One Line" for 60% of sales
    And the hall adds the pot "Both" on "Extra":
      | grows by | 10% of "Extra" and "Other" |
      | count    | 50                         |
    And the Evening session of 2027-03-01 opens
    And the crowd buys 100 "Extra"
    When "Extra" is played
    And the crowd buys 100 "Other"
    Then the "Both" prize is $20.00 in 50 calls
    When the session is closed
    Then the "Both" pot holds $30.00

  Scenario: A hold counts what one player has from the first and second bingos
    Given "Extra" has the part "One Line" for $700.00
    And "Extra" plays on for a second bingo at $400.00
    And the Evening session of 2027-03-01 opens
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then Ann's prize can be paid
    When Ann is paid
    And the caller calls 6-10
    And Ann claims face 2
    And the part is closed
    Then the prizes are Ann $400.00
    And Ann's prize is held for an FRO check

  Scenario: A late bingo becomes the capped jackpot, and play goes on for the consolation at the cap
    Given "Extra" has the part "One Line" for $50.00
    And the hall adds the pot "Capped" on "Extra":
      | starts at              | $100.00                                      |
      | stands at              | $500.00                                      |
      | grows by               | $100.00 a session                            |
      | cap                    | $500.00                                      |
      | count                  | 5                                            |
      | consolation at the cap | $2.00 times the last number, at least $30.00 |
      | on a win               | carry on                                     |
    When the Evening session of 2027-03-01 opens
    And "Extra" starts
    And the caller calls 1-4 70 5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $30.00
    When the caller removes 70
    And the manager applies the new ruling
    Then Ann is owed $500.00
    And the part is still open
    When the caller calls 6 21 36 51 66
    And Bob claims face 2
    And the part is closed
    Then the prizes are Bob $132.00
    When the Evening session of 2027-03-02 opens
    Then the "Capped" prize is $100.00 in 5 calls
    And the "Capped" consolation is $50.00
