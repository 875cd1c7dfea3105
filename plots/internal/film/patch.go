package film

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// A stretch is the dots of row y from x up to end.
type stretch struct{ y, x, end int }

// An ink is a dot's four bytes as one number, red first. That is several times quicker to read than its colour.
type ink uint32

func rowOf(frame *image.RGBA, y int) []byte { return frame.Pix[y*frame.Stride:][:4*frame.Rect.Dx()] }

func inkAt(row []byte, x int) ink { return ink(binary.BigEndian.Uint32(row[4*x:])) }

func (i ink) colour() color.RGBA {
	return color.RGBA{R: uint8(i >> 24), G: uint8(i >> 16), B: uint8(i >> 8), A: uint8(i)}
}

// differences lists where two frames differ. Where the first is nil, that is everywhere.
func differences(before, after *image.RGBA) (changed []stretch) {
	width := after.Rect.Dx()
	for y := range after.Rect.Dy() {
		if before == nil {
			changed = append(changed, stretch{y, 0, width})
			continue
		}
		a, b := rowOf(before, y), rowOf(after, y)
		if bytes.Equal(a, b) {
			continue
		}
		for x := 0; x < width; x++ {
			start := x
			for x < width && inkAt(a, x) != inkAt(b, x) {
				x++
			}
			if x > start {
				changed = append(changed, stretch{y, start, x})
			}
		}
	}
	return changed
}

// A tally counts the dots of one ink, and later has its place in the palette.
type tally struct {
	ink   ink
	count int
	place uint8
}

// patch returns some stretches of a frame, and is transparent elsewhere.
func patch(frame *image.RGBA, stretches []stretch) *image.Paletted {
	type run struct {
		stretch
		*tally
	}
	runs := make([]run, 0, 2*len(stretches))
	var bounds image.Rectangle
	var tallies []*tally
	byInk := map[ink]*tally{}
	for _, s := range stretches {
		bounds = bounds.Union(image.Rect(s.x, s.y, s.end, s.y+1))
		for row, x := rowOf(frame, s.y), s.x; x < s.end; {
			start, now := x, inkAt(row, x)
			for x < s.end && inkAt(row, x) == now {
				x++
			}
			t := byInk[now]
			if t == nil {
				t = &tally{ink: now}
				byInk[now], tallies = t, append(tallies, t)
			}
			t.count += x - start
			runs = append(runs, run{stretch{s.y, start, x}, t})
		}
	}
	patch := image.NewPaletted(cmp.Or(bounds, image.Rect(0, 0, 1, 1)), choosePalette(tallies))
	for _, r := range runs {
		dots := patch.Pix[patch.PixOffset(r.x, r.y):][:r.end-r.x]
		for x := range dots {
			dots[x] = r.place
		}
	}
	return patch
}

// choosePalette gives each tally its place, after the transparent one. The colours of areas stay exact, and the blends
// along edges share the other places.
func choosePalette(tallies []*tally) color.Palette {
	const places, area, coarse = 255, 300, 0xf0f0f000
	slices.SortFunc(tallies, func(a, b *tally) int { return cmp.Or(b.count-a.count, cmp.Compare(a.ink, b.ink)) })
	palette, taken := color.Palette{color.Transparent}, map[ink]bool{}
	for _, t := range tallies {
		if len(palette) <= places && (t.count >= area || !taken[t.ink&coarse]) {
			palette, taken[t.ink&coarse] = append(palette, t.ink.colour()), true
		}
	}
	for _, t := range tallies {
		t.place = uint8(1 + palette[1:].Index(t.ink.colour()))
	}
	return palette
}
