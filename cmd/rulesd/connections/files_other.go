//go:build !unix

package connections

import "math"

func fileLimit() int { return math.MaxInt32 }
