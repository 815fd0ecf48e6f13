"""What every service uses: transactions, cards, previews, the outbox and each user's preferences."""
