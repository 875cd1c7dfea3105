// Package film writes images as a looping GIF.
package film

import (
	"bytes"
	"cmp"
	"image"
	"image/gif"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/conc/pool"

	"marginalia/models/budget"
)

// A Frame paints an opaque picture. It may do so on any core, and beside other frames.
type Frame func() *image.RGBA

// Encode asks for frames of one size in turn, and shows each for as long as holds says.
// A film that returns runs back to its start, so that the loop has no jump.
func Encode(holds []time.Duration, returns bool, frameAt func(int) (Frame, error)) ([]byte, error) {
	forth, back := make([][]byte, len(holds)), make([][]byte, len(holds))
	workers := pool.New().WithMaxGoroutines(budget.Cores).WithErrors()
	last := func() *image.RGBA { return nil }
	for i := range holds {
		frame, err := frameAt(i)
		if err != nil {
			return nil, cmp.Or(workers.Wait(), err)
		}
		before, now := last, sync.OnceValue(frame)
		last = now
		workers.Go(func() (err error) {
			picture := now() // first, while another core paints the one before
			changed := differences(before(), picture)
			if forth[i], err = still(patch(picture, changed), holds[i]); err == nil && returns && i > 1 {
				back[len(holds)-i], err = still(patch(before(), changed), holds[i-1])
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return joined(slices.DeleteFunc(append(forth, back...), func(file []byte) bool { return file == nil })), nil
}

// still returns a GIF of one frame.
func still(frame *image.Paletted, hold time.Duration) ([]byte, error) {
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{int(hold / (10 * time.Millisecond))}, Disposal: []byte{gif.DisposalNone},
	})
	return file.Bytes(), err
}

// joined makes one GIF of stills, each of which is a header, a frame with its own palette, and a trailer.
// The standard library would compress the frames of one file on one core.
func joined(stills [][]byte) []byte {
	const headerLength, loopForever, trailer = 13, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00", ";"
	file := slices.Clone(stills[0][:headerLength])
	if len(stills) > 1 {
		file = append(file, loopForever...)
	}
	for _, still := range stills {
		file = append(file, still[headerLength:len(still)-len(trailer)]...)
	}
	return append(file, trailer...)
}
