package pacifist

// This file multiplies a search's moves by who makes them, and by their amounts.

// vary has each player make the moves, and then gives those the amounts that formulas call for.
func (m *mover) vary(moves []Move, players roster) []Move {
	if len(players) > 1 {
		var byEach []Move
		for _, move := range moves {
			for seat := range players {
				byEach = append(byEach, m.by(move, players[seat].Name, seat == 0))
			}
		}
		moves = byEach
	}
	plain := moves
	for b := range m.wanted.bounds() {
		if len(moves) < maxMoveKinds && m.hangsOnAmount(b) {
			moves = append(moves, convert(plain, func(move Move) Move { return m.sized(move, b) })...)
		}
	}
	if m.IsGroup() {
		return convert(moves, m.atOneMember)
	}
	return moves
}

// by has a player make a move. Only the first makes one whose actor cannot matter.
func (m *mover) by(move Move, player string, isFirst bool) Move {
	return func(at *Position) (Event, bool) {
		event, useful := move(at)
		switch event.Type {
		case EventSpare, EventFight, EventDown:
		case EventAction, EventDamage, EventFinish:
			useful = useful && (isFirst || len(m.compiled.askedActors.names) > 0)
		default:
			return event, useful && isFirst
		}
		event.Actor = player
		return event, useful
	}
}
