package pacifist

// This file has the small functions that know nothing of fights.

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// every reports whether all of a list passes a test. It stops at the first that does not.
func every[T any](list []T, test func(T) bool) bool {
	for _, item := range list {
		if !test(item) {
			return false
		}
	}
	return true
}

// convert never returns nil.
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i := range list {
		converted[i] = each(list[i])
	}
	return converted
}

// cloned never returns nil, so that no reply has a null.
func cloned[T any](list []T) []T {
	if len(list) == 0 { // Most of a snapshot's lists are, and this spares them the allocator.
		return []T{}
	}
	clone := make([]T, len(list))
	copy(clone, list)
	return clone
}

// maxKeptEntries keeps one long call from holding its memory for good.
const maxKeptEntries = 512

// emptied returns a list's memory for reuse, unless it is large.
func emptied[T any](list []T) []T {
	if cap(list) > maxKeptEntries {
		return nil
	}
	return list[:0]
}
