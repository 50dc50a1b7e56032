"""What every page uses: controls, notes, the intake, the review and the keeper."""
