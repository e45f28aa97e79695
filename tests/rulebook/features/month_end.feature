Feature: Sharing a month

  Background:
    Given an Ontario hall

  Scenario: A losing month gives the charities nothing, and is not carried forward
    Given the hall is an Ontario pooling hall with 10% marketing and a fee of $10.00 a session
    And the Evening session of 2027-03-01 opens
    And "Band" works the session
    When the crowd buys 24 "6 ON Regular Book"
    And "Page 6" is played
    And the Evening session of 2027-04-01 opens
    And "Band" works the session
    And the crowd buys 24 "6 ON Regular Book"
    Then the month 2027-03 shows:
      | Bingo win            | -$800.00 |
      | Marketing fund       | $0.00    |
      | Gaming net           | -$800.00 |
      | Paid to the operator | -$440.00 |
      | HST                  | $0.00    |
      | Fees                 | $11.56   |
      | For the charities    | $0.00    |
    And "Band" gets $0.00
    And the month 2027-04 shows:
      | Bingo win            | $200.00 |
      | Paid to the operator | $99.00  |
      | HST                  | $12.87  |
      | For the charities    | $56.57  |
    And "Band" gets $56.57

  Scenario: Several charities share by sessions worked, after expenses
    Given the charities get 45% of the proceeds
    And the Evening session of 2027-03-01 opens
    And "Band" works the session
    And the Evening session of 2027-03-02 opens
    And "Club" works the session
    And the Evening session of 2027-03-03 opens
    And "Band" works the session
    When the crowd buys 37 "6 ON Regular Book"
    And the hall pays $59.95 of out-of-pocket expenses
    Then the month 2027-03 shows:
      | Bingo win         | $320.00 |
      | Expenses          | $59.95  |
      | For the charities | $117.02 |
    And "Band" gets $78.01
    And "Club" gets $39.01

  Scenario: An entry after the signing falls in a later month
    Given the hall is an Ontario pooling hall with 8% marketing and a fee of $0.00 a session
    And the Evening session of 2027-03-31 opens
    And "Band" works the session
    And Ann buys 124 "6 ON Regular Book"
    And the session is abandoned
    And the session is closed
    Then the month 2027-03 cannot be signed
    When it is 2027-04-01 at 12:00
    And the month 2027-03 is signed
    And Ann returns 1 "6 ON Regular Book"
    And the hall pays $20.00 of out-of-pocket expenses
    Then "Club" cannot be given the session
    And the month 2027-03 cannot be signed
    And the month 2027-03 shows:
      | Bingo win         | $1,000.00 |
      | Expenses          | $0.00     |
      | For the charities | $340.42   |
    And "Band" gets $340.42
    And the month 2027-04 shows:
      | Bingo win         | -$8.00 |
      | Fees              | $0.00  |
      | Expenses          | $20.00 |
      | For the charities | $0.00  |
    And "Band" gets $0.00

  Scenario: A shortage comes off its own charity's share, and an overage joins the bingo win
    Given the hall is an Ontario pooling hall with 12% marketing and a fee of $20.00 a session
    And the hall stocks deal "A1": 1000 tickets at $1.00, paying $600.00
    And the Evening session of 2027-03-01 opens
    And "Band" works the session
    When the seller takes deal "A1"
    And the seller returns deal "A1" with 500 tickets and $100.00 of winners
    And the seller hands in $370.00
    And the Evening session of 2027-03-02 opens
    And "Club" works the session
    And the seller takes deal "A1"
    And the seller returns deal "A1" with 0 tickets and $400.00 of winners
    And the seller hands in $109.00
    Then the month 2027-03 shows:
      | Bingo win            | $25.00  |
      | Marketing fund       | $3.00   |
      | Gaming net           | $522.00 |
      | Paid to the operator | $287.10 |
      | HST                  | $37.32  |
      | Fees                 | $47.92  |
      | For the charities    | $149.66 |
    And "Band" gets $44.83
    And "Club" gets $74.83

  Scenario: An operator who sells more goods than the hall wins owes the difference, with no HST
    Given the hall is an Ontario pooling hall with 10% marketing and a fee of $5.00 a session
    And the hall sells the goods "Coffee" at $2.00 plus 13% tax
    And the Evening session of 2027-03-01 opens
    And "Band" works the session
    When Ann buys 50 "Coffee"
    Then the month 2027-03 shows:
      | Gaming net           | $7.20   |
      | Non-gaming revenue   | $100.00 |
      | Paid to the operator | -$41.04 |
      | HST                  | $0.00   |
      | For the charities    | $43.18  |
    And "Band" gets $43.18
