Feature: More ways for a hall's own pots

  Background:
    Given an Ontario hall
    And the hall adds the game "Extra" at $2.00 a sheet

  Scenario: One rate is taken once on the total of two products
    Given "Extra" has the part "One Line" for $20.00
    And the hall adds the game "Other" at $1.05 a sheet
    And the hall adds the game "Third" at $1.05 a sheet
    And the hall adds the pot "Jar" on "Extra":
      | grows by | 10% of "Other" and "Third" |
    When the Evening session of 2027-03-01 opens
    And the crowd buys 1 "Other"
    And the crowd buys 1 "Third"
    Then the "Jar" prize is $0.21
    When the "Jar" indicator is O61
    And "Extra" starts
    And the caller calls 1 16 31 46 61
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $20.25
    And Ann's prize can be paid

  Scenario: The count waits for the cap, and a skipped game is no session there
    Given "Extra" has the part "One Line" for $20.00
    And the hall adds the pot "Slow" on "Extra":
      | starts at   | $100.00                 |
      | grows by    | $50.00 a session        |
      | cap         | $150.00                 |
      | count       | 4                       |
      | count rises | each session at the cap |
      | must go     | in session 2 at the cap |
    When "Extra" is played unwon in the Evening sessions of 1 week from 2027-03-01
    And the Evening session of 2027-03-08 opens
    And the Evening session of 2027-03-15 opens
    Then the "Slow" prize is $150.00 in 4 calls
    And the "Slow" is not MUST GO
    When "Extra" is played
    And the Evening session of 2027-03-22 opens
    Then the "Slow" prize is $150.00 in 5 calls
    And the "Slow" is MUST GO

  Scenario: Tonight's share takes it to the cap, and the rest stays with the hall
    Given "Extra" has the part "One Line" for $20.00
    And the hall adds the pot "Full" on "Extra":
      | stands at | $990.00        |
      | grows by  | 50% of "Extra" |
      | cap       | $1,000.00      |
      | count     | 4              |
      | must go   | at the cap     |
    When the Evening session of 2027-03-01 opens
    Then the "Full" is not MUST GO
    When the crowd buys 30 "Extra"
    Then the "Full" is MUST GO
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $1,000.00
    And Ann's prize is held for an FRO check
    And the "Full" pot holds $0.00

  Scenario: A missed play-off is owed until the pot goes, and again if that card was bad
    Given "Extra" has the part "One Line" for $20.00
    And the hall adds the pot "Monthly" on "Extra":
      | starts at | $300.00                                                 |
      | count     | 4                                                       |
      | must go   | in the Evening session of the last Friday of each month |
    When the Matinee session of 2027-03-26 opens
    Then the "Monthly" is not MUST GO
    When the Late Night session of 2027-03-26 opens
    Then the "Monthly" is MUST GO
    When the Evening session of 2027-03-29 opens
    And "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $300.00
    When the session is closed
    And face 1 is found to be a bad card
    And the manager applies the new ruling
    And the Evening session of 2027-03-30 opens
    Then the "Monthly" is MUST GO
    When "Extra" starts
    And the caller calls 1-5
    And Bob claims face 1
    And the part is closed
    And the Evening session of 2027-03-31 opens
    Then the "Monthly" is not MUST GO

  Scenario: A hot ball is played off on a date, on its own part
    Given "Extra" has the part "One Line" for $20.00
    And "Extra" has the part "Two Lines" for $30.00
    And the hall adds the pot "Hot Ball" on "Extra":
      | starts at | $50.00                               |
      | grows by  | $25.00 a session                     |
      | must go   | in the Evening session of 2027-03-08 |
      | parts     | 1                                    |
    When "Extra" is played unwon in the Evening sessions of 1 week from 2027-03-01
    And the Evening session of 2027-03-08 opens
    And "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $95.00
    And the "Hot Ball" pot holds $50.00

  Scenario: A hot ball that was won on a miscall takes its step after all
    Given "Extra" has the part "One Line" for $20.00
    And "Extra" has the part "Two Lines" for $30.00
    And the hall adds the pot "Hot Ball" on "Extra":
      | starts at | $50.00           |
      | stands at | $100.00          |
      | grows by  | $25.00 a session |
    When the Evening session of 2027-03-01 opens
    And the "Hot Ball" indicator is I20
    And "Extra" starts
    And the caller calls 1-5
    And Bob claims face 1
    And the part is closed
    Then the "Hot Ball" prize is $100.00
    When the caller calls 16-20
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $130.00
    And the "Hot Ball" pot holds $50.00
    When the session is closed
    And the "Hot Ball" indicator is I19
    And the manager applies the new ruling
    Then Ann is owed $30.00
    And the "Hot Ball" pot holds $125.00

  Scenario: A sleeper misses a last-number pot, until the extra ball is taken out
    Given "Extra" has the part "One Line" for $20.00
    And the hall adds the pot "Awake" on "Extra":
      | starts at   | $200.00          |
      | count       | 10               |
      | count rises | every 2 sessions |
      | last number | yes              |
    When "Extra" is played unwon in the Evening sessions of 1 week from 2027-03-01
    And the Evening session of 2027-03-08 opens
    And "Extra" starts
    And the caller calls 1-5 75
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $20.00
    When the caller removes O75
    And the manager applies the new ruling
    Then Ann is owed $200.00
    When "Extra" is played unwon in the Evening sessions of 1 week from 2027-03-15
    And the Evening session of 2027-03-22 opens
    Then the "Awake" prize is $200.00 in 10 calls

  Scenario: A weekly count holds all week, and the consolation at the cap is paid
    Given "Extra" has the part "One Line" for $20.00
    And the hall adds the pot "Weekly" on "Extra":
      | starts at              | $200.00   |
      | cap                    | $200.00   |
      | count                  | 4         |
      | count rises            | each week |
      | consolation at the cap | $45.00    |
    When "Extra" is played unwon in the Evening sessions of 1 week from 2027-03-01
    And the Evening session of 2027-03-07 opens
    Then the "Weekly" prize is $200.00 in 4 calls
    When "Extra" starts
    And the caller calls 1-5
    And Ann claims face 1
    And the part is closed
    Then the prizes are Ann $45.00
    When the Evening session of 2027-03-22 opens
    Then the "Weekly" prize is $200.00 in 5 calls
