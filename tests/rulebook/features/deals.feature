Feature: Break-open deals

  Background:
    Given an Ontario hall

  Scenario: A seal card pays its event prize, and feeds two jackpots
    Given the hall stocks deal "C300": 600 tickets at $1.00, paying $92.00
    And deal "C300" has an event prize of $200.00 at sell-out, and steps of $25.00 to "Mini" and $75.00 to "Major"
    And the Evening session of 2027-03-01 opens
    When the seller takes deal "C300"
    And the seller returns deal "C300" with 0 tickets and $92.00 of winners
    And the seal of deal "C300" is opened, and wins "Mini"
    And the seller hands in $508.00
    Then the break-open win is $208.00
    And the seller is even
    And its slip is for $225.00
    And the jackpot "Mini" holds $0.00
    And the jackpot "Major" holds $75.00

  Scenario: A mistyped count is put right after the close
    Given the hall stocks deal "A100": 1092 tickets at $0.50, paying $368.00
    And the Evening session of 2027-03-01 opens
    When the seller takes deal "A100"
    And the seller returns deal "A100" with 92 tickets and $30.00 of winners
    And the seller hands in $200.00
    Then the seller is $270.00 short
    And the seller cannot return deal "A100" with 92 tickets and $300.00 of winners
    When the session is closed
    And the manager corrects deal "A100" to 92 tickets and $300.00 of winners
    Then the seller is even
    And the break-open win is $200.00

  Scenario: A deal that comes back after the cash is no overage
    Given the hall stocks deal "A100": 600 tickets at $2.00, paying $800.00
    And the Evening session of 2027-03-01 opens
    When the seller takes deal "A100"
    And the seller hands in $155.00
    And the seller returns deal "A100" with 500 tickets and $50.00 of winners
    Then the seller is $5.00 over

  Scenario: A seller who had no float and no deal hands in cash
    Given the Evening session of 2027-03-01 opens
    When the seller hands in $5.00
    Then the seller is $5.00 over
