"""Future Path's space combat, which a campaign of either game can use."""
