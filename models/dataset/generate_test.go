package dataset

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
)

func load(t *testing.T, name string, size int, noise float64, seed uint64) Set {
	t.Helper()
	set, err := Load(name, size, noise, seed)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestGeneratorsKeepTheirDraws(t *testing.T) {
	for _, g := range generators {
		set := load(t, g.Name, 0, g.Noise, 7)
		if len(set.Points) != g.Size || slices.Equal(set.Points, load(t, g.Name, 0, g.Noise, 8).Points) {
			t.Errorf("%s has the wrong size or ignores its seed", g.Name)
		}
		if !slices.Equal(set.Points, load(t, g.Name, 500, g.Noise, 7).Points[:g.Size]) {
			t.Errorf("%s moves its points as it grows", g.Name)
		}
		still, slight := load(t, g.Name, 0, 0, 7), load(t, g.Name, 0, 0.01, 7)
		for i, p := range still.Points {
			if q := slight.Points[i]; math.Hypot(p.X-q.X, p.Y-q.Y) > 0.05 || p.Class != q.Class ||
				(p.Class != "") != g.Classes {
				t.Errorf("%s: a little noise turns %v into %v", g.Name, p, q)
			}
			if f := set.Frame; p.X < f[0] || p.X > f[1] || p.Y < f[2] || p.Y > f[3] ||
				p.X != math.Round(p.X*1000)/1000 {
				t.Errorf("%s: %v is outside the frame or not rounded", g.Name, p)
			}
		}
	}
}

// Saved notebooks name their seeds, so the points of a seed must never change.
func TestASeedMeansTheSameEverywhere(t *testing.T) {
	if got, want := load(
		t,
		"line",
		2,
		0.5,
		1,
	).Points, []models.Point{
		{X: 9.294, Y: 7.978},
		{X: 5.798, Y: 5.842},
	}; !slices.Equal(
		got,
		want,
	) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The sums are of the points that version 1 made.
func TestReleasedGeneratorsKeepEveryPoint(t *testing.T) {
	for name, want := range map[string]uint32{
		"line": 0x20e5de27, "outliers": 0x8f3ede51, "leverage": 0x42b75fc2, "curve": 0xfcbc5da2,
		"wave": 0x6356f211, "separable": 0x28198ee0, "overlapping": 0x72c6c614, "moons": 0x3019e91b,
		"circles": 0xae341469, "xor": 0x1b93c196, "spirals": 0x72ebf697, "imbalanced": 0xe5e5ea45,
	} {
		sum := crc32.NewIEEE()
		for _, p := range load(t, name, 300, 0.5, 3).Points {
			_, _ = fmt.Fprintln(sum, p.X, p.Y, p.Class, p.Outlier)
		}
		if sum.Sum32() != want {
			t.Errorf("the points of %s have changed", name)
		}
	}
}

func TestTheNoiseIsTheSpreadAroundTheTruth(t *testing.T) {
	for _, source := range Sources() {
		if (source.Truth != nil) != (source.Seeded && !source.Classes) {
			t.Errorf("%s is wrong about having a truth", source.Name)
		}
		if source.Truth == nil {
			continue
		}
		var errs []float64
		for _, p := range load(t, source.Name, 5000, 0.7, 1).Points {
			if !p.Outlier {
				errs = append(errs, p.Y-source.Truth(p))
			}
		}
		// Three standard errors of each.
		if mean, sd := stat.MeanStdDev(errs, nil); math.Abs(mean) > 0.032 || math.Abs(sd-0.7) > 0.023 {
			t.Errorf("%s: the errors have the mean %g and σ = %g", source.Name, mean, sd)
		}
	}
}

func column(points []models.Point, j int) (values []float64) {
	for _, p := range points {
		values = append(values, p.Input(j))
	}
	return values
}

func TestTheKnobIsTheCorrelation(t *testing.T) {
	for _, want := range []float64{0, 0.5, 0.99, 1} {
		set, err := LoadWithKnob("correlated", 5000, 0.5, 1, &want)
		if err != nil {
			t.Fatal(err)
		}
		got := stat.Correlation(column(set.Points, 0), column(set.Points, 1), nil)
		if math.Abs(got-want) > 0.04*(1-want*want)+1e-12 {
			t.Errorf("the knob at %g gives a correlation of %g", want, got)
		}
	}
	for _, wrong := range []float64{-0.1, 1.1, math.NaN()} {
		if _, err := LoadWithKnob("correlated", 0, 0.5, 1, &wrong); err == nil {
			t.Errorf("the knob turned to %g", wrong)
		}
	}
}

func TestThreeOfTenInputsMatter(t *testing.T) {
	source, _ := Find("sparse")
	set := load(t, "sparse", 0, 0, 1)
	p, matter := set.Points[0], 0
	for j := range 1 + p.Inputs.Len() {
		if source.Truth(p.WithInput(j, 100)) != source.Truth(p) {
			matter++
		}
	}
	if matter != 3 || p.Inputs.Len() != 9 || len(set.InputLabels) != 9 {
		t.Errorf("%d inputs matter among x and %v", matter, set.InputLabels)
	}
}

func TestPenguinMeasuresAreTheFilesColumns(t *testing.T) {
	set := load(t, "penguin_measures", 0, 0, 0)
	want := models.Point{X: 181, Y: 3750, Inputs: models.NewInputs(39.1, 18.7)}
	if set.Points[0] != want || !slices.Equal(set.InputLabels, []string{"Bill length (mm)", "Bill depth (mm)"}) {
		t.Errorf("the first bird is %v, with %v", set.Points[0], set.InputLabels)
	}
}

func TestSeparableStaysSeparable(t *testing.T) {
	for seed := range uint64(20) {
		for _, p := range load(t, "separable", 500, 1.5*float64(seed)/19, seed).Points {
			if across := 0.8*p.X - 0.6*p.Y; math.Abs(across) < 0.3 || (across > 0) != (p.Class == "B") {
				t.Fatalf("seed %d: %v is on the wrong side", seed, p)
			}
		}
	}
}

func fitLine(points []models.Point) (intercept, slope float64) {
	var xs, ys []float64
	for _, p := range points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	return stat.LinearRegression(xs, ys, nil, false)
}

func TestPlantedOutliersPullTheLine(t *testing.T) {
	for name, planted := range map[string]int{"outliers": 2, "leverage": 1} {
		for seed := range uint64(50) {
			all := load(t, name, 0, 0.5, seed).Points
			rest := slices.DeleteFunc(slices.Clone(all), func(p models.Point) bool { return p.Outlier })
			_, pulled := fitLine(all)
			if _, clean := fitLine(rest); len(all)-len(rest) != planted || pulled > clean-0.15 {
				t.Errorf(
					"%s, seed %d: %d marks move the slope from %v to %v",
					name,
					seed,
					len(all)-len(rest),
					clean,
					pulled,
				)
			}
		}
	}
}

func TestLoadRefusesBadArguments(t *testing.T) {
	for _, c := range []struct {
		name  string
		size  int
		noise float64
	}{{"lines", 5, 0}, {"line", -1, 0}, {"line", models.MaxPoints + 1, 0}, {"line", 5, -1}, {"line", 5, 99}, {"line", 5, math.NaN()}} {
		if _, err := Load(c.name, c.size, c.noise, 1); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}

func TestRealSets(t *testing.T) {
	// Of 152 Adelie, 68 Chinstrap and 124 Gentoo, one Adelie and one Gentoo were not measured.
	for name, want := range map[string]int{
		"temperature": 2023 - 1879, "penguin_mass": 342, "penguins": 151 + 68, "penguins_gentoo": 151 + 123,
		"penguins_all": 342, "iris": 150,
	} {
		if set := load(t, name, 0, 0, 0); len(set.Points) != want || set.Credit == "" || set.XLabel == "" {
			t.Errorf("%s has %d points and the credit %q", name, len(set.Points), set.Credit)
		}
	}
}

func TestThreeClassSetsSuitTheirKernels(t *testing.T) {
	for _, c := range []struct {
		name, kernel string
		least, most  float64
	}{{"three_clusters", "linear", 0.9, 1}, {"three_rings", "linear", 0, 0.6}, {"three_rings", "rbf", 0.95, 1}} {
		source, _ := Find(c.name)
		fit, err := models.Fit(t.Context(), models.Request{
			Model:  models.SVM,
			Params: models.Params{"kernel": c.kernel, "c": 3},
			Points: load(t, c.name, 0, source.Noise, 1).Points,
		})
		if err != nil {
			t.Fatal(err)
		}
		if accuracy := *fit.Metrics.Accuracy; len(fit.Classes) != 3 || accuracy < c.least || accuracy > c.most {
			t.Errorf("%s, %s: %v are told apart with the accuracy %g", c.name, c.kernel, fit.Classes, accuracy)
		}
	}
}

func TestAnscombesQuartet(t *testing.T) {
	if whole, _ := Find(
		"anscombe",
	); !slices.Equal(
		whole.Parts,
		[]string{"anscombe1", "anscombe2", "anscombe3", "anscombe4"},
	) {
		t.Errorf("the quartet's parts are %v", whole.Parts)
	}
	// The lines that R's lm prints for the quartet, to four decimals.
	for name, want := range map[string][2]float64{
		"anscombe1": {3.0001, 0.5001}, "anscombe2": {3.0009, 0.5000}, "anscombe3": {3.0025, 0.4997}, "anscombe4": {3.0017, 0.4999},
	} {
		intercept, slope := fitLine(load(t, name, 0, 0, 0).Points)
		if math.Abs(intercept-want[0]) > 5e-5 || math.Abs(slope-want[1]) > 5e-5 {
			t.Errorf("%s: y = %v + %v x", name, intercept, slope)
		}
	}
}
