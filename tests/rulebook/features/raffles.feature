Feature: Raffles

  Background:
    Given an Ontario hall

  Scenario: A 50/50 pays half of what stays sold, to a sold number
    Given the hall holds "50/50", paying 50%, at 1 for $2.00 and 3 for $5.00
    And the Evening session of 2027-03-01 opens
    When Ann takes 9 bundles of 3 in "50/50"
    And Bob takes 1 bundle of 1 in "50/50"
    And Cy takes 2 bundles of 3 in "50/50"
    And Cy hands back the tickets in "50/50"
    Then the session cannot close for a raffle
    And Cy's ticket cannot be drawn in "50/50"
    And nobody can take tickets in "50/50"
    When Ann's ticket is drawn in "50/50"
    And Bob's ticket is drawn instead in "50/50"
    Then Ann's ticket cannot be drawn in "50/50"
    And Ann cannot hand back the tickets in "50/50"
    When the holder comes forward in "50/50"
    And the seller hands in $47.00
    Then Bob has won $23.50 in "50/50"
    And the seller is even

  Scenario: Catch the Ace builds its pot until the ace is picked
    Given the hall holds "Ace", paying 20% and adding 30% to a pot, at 3 for $5.00
    And "Ace" pays 25% from 2027-03-02
    And the Evening session of 2027-03-01 opens
    When Ann takes 10 bundles of 3 in "Ace"
    And Bob takes 10 bundles of 3 in "Ace"
    And Bob's ticket is drawn in "Ace"
    And the holder comes forward in "Ace", and picks the queen of hearts
    And Ann's ticket is what was really drawn in "Ace"
    Then Ann has won $20.00 in "Ace"
    And "Ace" has a pot of $30.00, and 51 cards left
    When the session is closed
    And the Evening session of 2027-03-08 opens
    And Cy takes 8 bundles of 3 in "Ace"
    Then Ann's ticket cannot be drawn in "Ace"
    When Cy's ticket is drawn in "Ace"
    Then the holder cannot pick the queen of hearts in "Ace"
    When the holder comes forward in "Ace", and picks the ace of spades
    Then Cy has won $52.00 in "Ace"
    When the session is closed
    And the Evening session of 2027-03-15 opens
    Then "Ace" has a pot of $0.00, and 52 cards left
