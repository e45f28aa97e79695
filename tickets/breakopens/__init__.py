"""Break-open tickets are sold by the deal, and counted rather than rung up."""
