package film

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
	"time"
)

// frameAt is white, with a square of a colour and a place of its own.
func frameAt(i int) (Frame, error) {
	frame := image.NewRGBA(image.Rect(0, 0, 40, 30))
	draw.Draw(frame, frame.Rect, image.White, image.Point{}, draw.Src)
	fill := image.NewUniform(color.RGBA{R: uint8(60 * i), B: 100, A: 255})
	draw.Draw(frame, image.Rect(10*i, 5, 10*i+15, 20), fill, image.Point{}, draw.Src)
	return func() *image.RGBA { return frame }, nil
}

func TestAFilmPlaysItsFramesAndReturns(t *testing.T) {
	holds := []time.Duration{time.Second, 2 * time.Second, 3 * time.Second, 4 * time.Second}
	for returns, order := range map[bool][]int{false: {0, 1, 2, 3}, true: {0, 1, 2, 3, 2, 1}} {
		file, err := Encode(holds, returns, frameAt)
		if err != nil {
			t.Fatal(err)
		}
		film, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil || film.LoopCount != 0 || len(film.Image) != len(order) {
			t.Fatalf("returns %v: %v, %+v", returns, err, film)
		}
		screen := image.NewRGBA(image.Rect(0, 0, film.Config.Width, film.Config.Height))
		for k, i := range order {
			draw.Draw(screen, screen.Rect, film.Image[k], image.Point{}, draw.Over)
			if want, _ := frameAt(i); !slices.Equal(screen.Pix, want().Pix) || film.Delay[k] != 100*(i+1) {
				t.Errorf("returns %v: frame %d, held for %d, is not picture %d", returns, k, film.Delay[k], i)
			}
		}
	}
}

func TestAFrameThatFailsEndsTheFilm(t *testing.T) {
	failure := errors.New("no such letter")
	_, err := Encode(make([]time.Duration, 5), true, func(i int) (Frame, error) {
		if i == 3 {
			return nil, failure
		}
		return frameAt(i)
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}
