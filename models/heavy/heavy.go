// Package heavy lets a published site start with a smaller engine, built with the tag "light". Code that is large and
// seldom needed begins with
//
//	if heavy.Absent {
//		return heavy.Refuse()
//	}
//
// The linker then leaves out what follows, and the page fetches the whole engine and asks again. A library that does
// much as it starts must not even be imported: its users are tagged !light, and a light.go beside them refuses.
package heavy

import (
	"errors"
	"sync/atomic"
)

var missed atomic.Bool

// Refuse notes that something absent was needed. The note stays, whatever becomes of the error.
func Refuse() error {
	missed.Store(true)
	return errors.New("this needs the whole engine")
}

// Missed reports whether Refuse has ever been called.
func Missed() bool { return missed.Load() }
