// Package film writes images as a looping GIF.
package film

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
)

// Film takes its frames one by one, and keeps of each only the dots that changed.
type Film struct {
	// Returns makes it run back to its start, so that the loop has no jump.
	Returns bool

	forth gif.GIF
	back  []*image.Paletted
	last  *image.RGBA
}

// Add adds a frame, which must be opaque, of the same size as the others, and not drawn on afterwards.
func (f *Film) Add(frame *image.RGBA, hold time.Duration) {
	f.forth.Image = append(f.forth.Image, change(f.last, frame))
	f.forth.Delay = append(f.forth.Delay, int(hold/(10*time.Millisecond)))
	if f.Returns && len(f.forth.Image) > 2 {
		f.back = append(f.back, change(frame, f.last))
	}
	f.last = frame
}

// Write ends the film.
func (f *Film) Write(w io.Writer) error {
	all := f.forth
	for i, frame := range slices.Backward(f.back) {
		all.Image, all.Delay = append(all.Image, frame), append(all.Delay, all.Delay[i+1])
	}
	all.Disposal = slices.Repeat([]byte{gif.DisposalNone}, len(all.Image))
	return gif.EncodeAll(w, &all)
}

// change returns what must be laid over one frame to give another. The first may be nil.
func change(from, to *image.RGBA) *image.Paletted {
	type stretch struct {
		x, y, length int
		ink          color.RGBA
	}
	var changed []stretch
	var bounds image.Rectangle
	counts := map[color.RGBA]int{}
	for y := range to.Rect.Dy() {
		now, before := rowOf(to, y), rowOf(from, y)
		if bytes.Equal(now, before) {
			continue
		}
		for x, width := 0, to.Rect.Dx(); x < width; {
			start, ink := x, dot(now, x)
			for x < width && dot(now, x) == ink && (before == nil || dot(before, x) != ink) {
				x++
			}
			if x == start {
				x++
				continue
			}
			s := stretch{start, y, x - start, color.RGBA{R: ink[0], G: ink[1], B: ink[2], A: ink[3]}}
			changed, bounds = append(changed, s), bounds.Union(image.Rect(s.x, y, x, y+1))
			counts[s.ink] += s.length
		}
	}
	inks := commonest(counts)
	patch := image.NewPaletted(cmp.Or(bounds, image.Rect(0, 0, 1, 1)), append(color.Palette{color.Transparent}, inks...))
	nearest := map[color.RGBA]uint8{}
	for _, s := range changed {
		if nearest[s.ink] == 0 {
			nearest[s.ink] = uint8(1 + inks.Index(s.ink))
		}
		for x := range s.length {
			patch.SetColorIndex(s.x+x, s.y, nearest[s.ink])
		}
	}
	return patch
}

// rowOf returns a frame's bytes, which are several times quicker to read than its colours.
func rowOf(frame *image.RGBA, y int) []byte {
	if frame == nil {
		return nil
	}
	return frame.Pix[y*frame.Stride:][:4*frame.Rect.Dx()]
}

func dot(row []byte, x int) [4]byte { return [4]byte(row[4*x:]) }

// commonest chooses a palette. The colours of areas stay exact, and the blends along edges share the other places.
func commonest(counts map[color.RGBA]int) (inks color.Palette) {
	const places, area, coarse = 255, 300, 0xf0
	type tally struct {
		ink   color.RGBA
		count int
	}
	order := make([]tally, 0, len(counts))
	for ink, count := range counts {
		order = append(order, tally{ink, count})
	}
	number := func(ink color.RGBA) int { return int(ink.R)<<16 | int(ink.G)<<8 | int(ink.B) }
	slices.SortFunc(order, func(a, b tally) int { return cmp.Or(b.count-a.count, number(a.ink)-number(b.ink)) })
	taken := map[[3]uint8]bool{}
	for _, t := range order {
		ink := t.ink
		shade := [3]uint8{ink.R & coarse, ink.G & coarse, ink.B & coarse}
		if len(inks) < places && (t.count >= area || !taken[shade]) {
			inks, taken[shade] = append(inks, ink), true
		}
	}
	return inks
}
