package check

import "slices"

// frontier is a heap of nodes: the nearest first, and of those the oldest.
type frontier []*node

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(p any)   { *f = append(*f, p.(*node)) }

func (f frontier) Less(i, j int) bool {
	return f[i].distance < f[j].distance || f[i].distance == f[j].distance && f[i].serial < f[j].serial
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// levels has the nodes of each distance, oldest first.
type levels struct {
	byDistance map[int64]*[]*node
	// queue has the distances that may have a node left, in the order of their turns.
	queue []int64
	// choices counts the calls of detour.
	choices int
}

func (l *levels) add(n *node) {
	if l.byDistance == nil {
		l.byDistance = map[int64]*[]*node{}
	}
	if l.byDistance[n.distance] == nil {
		l.byDistance[n.distance], l.queue = new([]*node), append(l.queue, n.distance)
	}
	*l.byDistance[n.distance] = append(*l.byDistance[n.distance], n)
}

// detour gives nil on every other call. On the rest it gives the oldest unfinished node of the next distance, if there is one.
func (l *levels) detour() *node {
	l.choices++
	for l.choices%2 == 0 && len(l.queue) > 0 {
		distance := l.queue[0]
		l.queue = l.queue[1:]
		nodes := l.byDistance[distance]
		if i := slices.IndexFunc(*nodes, func(n *node) bool { return n.at != nil }); i >= 0 {
			*nodes, l.queue = (*nodes)[i:], append(l.queue, distance)
			return (*nodes)[0]
		}
		delete(l.byDistance, distance)
	}
	return nil
}
