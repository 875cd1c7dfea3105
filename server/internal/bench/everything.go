package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"marginalia/models/lists"
	"marginalia/plots/overlays"
	"marginalia/views/tabview"
)

// survey holds the flags of the part "everything".
type survey struct {
	Sizes  []int          `default:"150,1500,15000" help:"Numbers of points."`
	Only   *regexp.Regexp `help:"Only the items whose row matches, such as 'tab sweep.*rbf'."`
	Sample int            `help:"Only so many items, at random."`
	Bound  time.Duration  `default:"3s" help:"Give up on an item after this, and skip its larger sizes."`
	Worst  int            `default:"30" help:"Rows to print for each size."`
}

// A timing is one item at one size.
type timing struct {
	item
	wall, cpu time.Duration
	// remark says why there was no result.
	remark string
	gaveUp bool
	// growth is the power of the number of points by which its time has risen since the size before.
	growth float64
}

// Growth is flagged where it passes the method's order by more than a logarithm or the caches would explain, and
// takes enough time to be measured.
const (
	spareGrowth = 0.35
	measurable  = 50 * time.Millisecond
)

func (t timing) growsTooFast() bool { return t.growth > t.order+spareGrowth && t.cost() >= measurable }

// cost is the server's CPU time where the system tells it, since that depends less on what else is running.
func (t timing) cost() time.Duration { return cmp.Or(t.cpu, t.wall) }

// everything times each item once at each size, and prints the worst first.
func (b *bench) everything(ctx context.Context) error {
	items, err := allItems(ctx)
	if err != nil {
		return err
	}
	for _, what := range untimed(items) {
		fmt.Println("NOT TIMED, since no cell here offers it:", what)
	}
	if b.Only != nil {
		items = slices.DeleteFunc(items, func(it item) bool { return !b.Only.MatchString(it.String()) })
	}
	if rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] }); b.Sample > 0 {
		items = items[:min(b.Sample, len(items))]
	}
	timings := lists.Map(items, func(it item) timing { return timing{item: it} })
	slices.Sort(b.Sizes)
	for step, size := range b.Sizes {
		timings = slices.DeleteFunc(timings, func(t timing) bool { return t.gaveUp })
		err := b.withSite(ctx, func(s *site) error {
			for i, before := range timings {
				t, err := b.time(ctx, s, before.item, size)
				if err != nil {
					return err
				}
				if step > 0 && before.remark == "" {
					morePoints := float64(size) / float64(b.Sizes[step-1])
					t.growth = math.Log(float64(t.cost())/float64(before.cost())) / math.Log(morePoints)
				}
				timings[i] = t
			}
			fmt.Printf("\n%d points, peak %s: ", size, s.peakMemory())
			return b.print(timings)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// untimed names what no subject offers, so that it is not missed in silence.
func untimed(items []item) []string {
	all := lists.Map(tabview.TabNames(), func(tab string) string { return "tab " + tab })
	for _, o := range overlays.All {
		all = append(all, "overlay "+overlayName(o))
	}
	timed := lists.Map(items, func(it item) string { return it.what })
	return lists.Drop(all, func(what string) bool { return slices.Contains(timed, what) })
}

var (
	obstacle = regexp.MustCompile(`class="panel-result"[^>]*>\s*<p class="notice">([^<]*)`)
	refusal  = regexp.MustCompile(`"error":\{.*?"message":"([^"]*)`)
	tooSlow  = regexp.MustCompile(`(?i)time ran out|ran out of time|took more than`)
)

// time asks again with a furnished cell where a tab has nothing to show for a plain one.
func (v survey) time(ctx context.Context, s *site, it item, size int) (timing, error) {
	body, err := it.request(size)
	if err != nil {
		return timing{}, err
	}
	bounded, release := context.WithTimeout(ctx, v.Bound)
	defer release()
	before := s.cpuTime()
	a, err := s.post(bounded, it.path, body)
	t := timing{item: it, wall: a.took, cpu: s.cpuTime() - before}
	switch blocked, refused := obstacle.FindSubmatch(a.body), refusal.FindSubmatch(a.body); {
	case errors.Is(err, context.DeadlineExceeded):
		t.wall, t.remark, t.gaveUp = v.Bound, "gave up", true
		s.awaitRest()
	case err != nil:
		return t, fmt.Errorf("%v: %w", it, err)
	case blocked != nil && !it.furnished && !tooSlow.Match(blocked[1]):
		it.furnished = true
		return v.time(ctx, s, it, size)
	case blocked != nil:
		t.remark = html.UnescapeString(string(blocked[1]))
	case refused != nil:
		t.remark = string(refused[1])
	case a.status != http.StatusOK:
		t.remark = http.StatusText(a.status)
	case tooSlow.Match(a.body):
		t.remark = "time ran out"
	}
	return t, nil
}

func (v survey) print(timings []timing) error {
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(b.wall, a.wall) })
	within := func(ms time.Duration) int {
		return lists.Count(timings, func(t timing) bool { return t.wall <= ms*time.Millisecond })
	}
	remarks := map[string]int{}
	for _, t := range timings {
		if t.remark != "" {
			remarks[fmt.Sprintf("%.90s", strings.TrimSpace(t.remark))]++
		}
	}
	fmt.Printf("of %d items, %d within 100 ms, %d within 300 ms, %d within 1 s\n",
		len(timings), within(100), within(300), within(1000))
	rows := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for i, t := range timings {
		flag := ""
		if t.growsTooFast() {
			flag = fmt.Sprintf("GROWS as n^%.1f, not n^%.0f", t.growth, t.order)
		}
		if i < v.Worst || flag != "" {
			_, _ = fmt.Fprintf(rows, "%5d ms\tCPU %5d ms\t%v\t%s\t%.50s\n", // Flush reports a failure
				t.wall.Milliseconds(), t.cpu.Milliseconds(), t.item, flag, t.remark)
		}
	}
	for _, remark := range slices.Sorted(maps.Keys(remarks)) {
		_, _ = fmt.Fprintf(rows, "no result for %d: %s\n", remarks[remark], remark)
	}
	return rows.Flush()
}
