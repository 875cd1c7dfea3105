// Package film writes images as a looping GIF.
package film

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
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
		for x := 0; x < to.Rect.Dx(); {
			s := stretch{x: x, y: y, ink: to.RGBAAt(x, y)}
			for ; x < to.Rect.Dx() && to.RGBAAt(x, y) == s.ink && (from == nil || from.RGBAAt(x, y) != s.ink); x++ {
				s.length++
			}
			if s.length == 0 {
				x++
				continue
			}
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

// commonest chooses a palette. The colours of areas stay exact, and the blends along edges share the other places.
func commonest(counts map[color.RGBA]int) (inks color.Palette) {
	const places, area, coarse = 255, 300, 0xf0
	order := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	taken := map[[3]uint8]bool{}
	for _, ink := range order {
		shade := [3]uint8{ink.R & coarse, ink.G & coarse, ink.B & coarse}
		if len(inks) < places && (counts[ink] >= area || !taken[shade]) {
			inks, taken[shade] = append(inks, ink), true
		}
	}
	return inks
}
