package budget

import (
	"context"
	"errors"
	"testing"
	"time"
)

// CI also runs this as WebAssembly, where a plain context would never end these loops.
func TestALoopThatNeverYieldsSeesItsDeadline(t *testing.T) {
	for _, c := range []struct{ outer, inner time.Duration }{{time.Hour, time.Millisecond}, {time.Millisecond, time.Hour}} {
		outer, releaseOuter := WithTimeout(t.Context(), c.outer)
		inner, releaseInner := WithTimeout(outer, c.inner)
		for inner.Err() == nil {
			continue
		}
		if !errors.Is(inner.Err(), context.DeadlineExceeded) || (outer.Err() == nil) != (c.outer == time.Hour) {
			t.Errorf("%v: the inner ended with %v, and the outer with %v", c, inner.Err(), outer.Err())
		}
		releaseInner()
		releaseOuter()
	}
}
