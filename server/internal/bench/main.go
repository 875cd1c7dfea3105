// Bench builds the program, and measures it over loopback. docs/performance.md has the method and the figures.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"
)

type bench struct {
	Parts  []string `arg:"" optional:"" enum:"${parts}" default:"${parts}" help:"Any of ${enum}; all by default."`
	Python string   `env:"MARGINALIA_PYTHON" default:"python3" help:"A Python with scikit-learn and matplotlib."`
	Beside string   `placeholder:"COMMIT" help:"Also measure this commit, part by part."`
	Users  []int    `default:"100,200,300,400,500,600,700" help:"The sizes of the part class, which ends at an overload."`
	Brief  bool     `help:"Drag and edit for a tenth of the time, to see that the parts work."`
	survey `embed:"" group:"The part everything"`

	scratch string
	program program
}

// How long a drag lasts, and how long users edit.
var dragTime, crowdTime = 10 * time.Second, 20 * time.Second

func main() {
	var b bench
	command := kong.Parse(&b, kong.Vars{
		"parts": "peer,compare,studies,drag,load,publish,class,together,live,pressure,limit,everything",
	})
	if b.Brief {
		dragTime, crowdTime = dragTime/10, crowdTime/10
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx)
	stop()
	command.FatalIfErrorf(err)
}

// needsFormat has the version of notebooks that came with what a part measures. Older programs skip that part.
var needsFormat = map[string]int{"live": 2, "together": 2, "publish": 3, "compare": 3, "everything": 3}

func (b *bench) run(ctx context.Context) (err error) {
	if b.scratch, err = os.MkdirTemp("", "marginalia-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }() // the system clears what is left
	var programs []program
	for _, commit := range slices.Compact([]string{"", b.Beside}) {
		p, err := b.build(ctx, commit)
		if err != nil {
			return err
		}
		programs = append(programs, p)
	}
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	parts := map[string]func(context.Context) error{
		"peer": b.besidePeer, "drag": b.dragging, "load": b.firstLoad, "class": b.wholeClass,
		"live": b.liveClass, "pressure": b.underPressure, "limit": b.atTheLimit, "publish": b.publishedSite,
		"compare": b.comparing, "studies": b.studies, "together": b.openingTogether, "everything": b.everything,
	}
	for _, name := range b.Parts {
		for _, b.program = range programs {
			if b.program.format() < needsFormat[name] {
				continue
			}
			fmt.Printf("\n== %s %s\n", name, b.program.name)
			if err := parts[name](ctx); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// quantile returns the time, in milliseconds, that the given share of the times do not exceed.
func quantile(times []time.Duration, share float64) float64 {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[min(int(share*float64(len(times))), len(times)-1)].Seconds() * 1000
}
