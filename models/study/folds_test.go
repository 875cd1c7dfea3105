package study

import (
	"math"
	"slices"
	"testing"

	"marginalia/models"
)

func twoClasses(a, b int) []models.Point {
	points := make([]models.Point, a+b)
	for i := range points {
		points[i] = models.Point{X: float64(i), Y: float64(i % 2), Class: "a"}
		if i >= a {
			points[i].X, points[i].Class = float64(i+100), "b"
		}
	}
	return points
}

func count[T comparable](values []T, wanted T) (n int) {
	for _, value := range values {
		if value == wanted {
			n++
		}
	}
	return n
}

func TestHoldOutTakesTheShareOfEachClass(t *testing.T) {
	points := twoClasses(40, 10)
	for _, c := range []struct {
		share float64
		a, b  int
	}{{0, 0, 0}, {-1, 0, 0}, {math.NaN(), 0, 0}, {0.2, 8, 2}, {0.5, 20, 5}, {1, 39, 9}, {math.Inf(1), 39, 9}} {
		held := HoldOut(points, c.share, 1)
		if a, b := count(held[:40], true), count(held[40:], true); a != c.a || b != c.b {
			t.Errorf("share %v holds out %d and %d, want %d and %d", c.share, a, b, c.a, c.b)
		}
	}
	if held := HoldOut(nil, 0.5, 1); len(held) != 0 {
		t.Errorf("no points gave %v", held)
	}
}

func TestHoldOutFollowsItsSeed(t *testing.T) {
	points := twoClasses(40, 10)
	few, more := HoldOut(points, 0.2, 1), HoldOut(points, 0.4, 1)
	for i := range few {
		if few[i] && !more[i] {
			t.Errorf("a larger share gave back point %d", i)
		}
	}
	if slices.Equal(few, HoldOut(points, 0.2, 2)) {
		t.Error("another seed chose the same points")
	}
}

func TestFoldsAreEvenInAllAndByClass(t *testing.T) {
	for k := 2; k <= 7; k++ {
		fold := dealFolds(shuffledGroups(twoClasses(23, 8), true, uint64(k)), k)
		for _, part := range [][]int{fold, fold[:23], fold[23:]} {
			for f := range k {
				if n := count(part, f); n < len(part)/k || n > (len(part)+k-1)/k {
					t.Errorf("fold %d of %d has %d of %d points", f, k, n, len(part))
				}
			}
		}
	}
}
