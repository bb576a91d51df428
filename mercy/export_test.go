package mercy

// OddsOfEveryPair is [Core.Odds] without its short cuts for extra damage.
func (c *Core) OddsOfEveryPair(request *StrikeRequest) (Odds, error) {
	return c.odds(func() error { return nil }, request, false)
}
