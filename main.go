// Marginalia is a notebook in the browser for exploring regression and SVM margins.
package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"marginalia/models"
	"marginalia/models/flags"
	"marginalia/server/commands"
)

// version is set by .ci/release.
var version string

const description = `A notebook in the browser for exploring regression and SVM margins. Examples:

	marginalia
	marginalia --addr :8080 --data-dir shared
	marginalia fit cars.csv --x weight --y mpg -o fit.svg
	marginalia export notebook.json -o notebook.html
	marginalia publish -o site`

type arguments struct {
	Version kong.VersionFlag `help:"Print the version."`
	Serve   commands.Serve   `cmd:"" default:"withargs" help:"Serve the notebook. This is the default command."`
	Fit     commands.Fit     `cmd:"" help:"Fit a model to a data file."`
	Compare commands.Compare `cmd:"" help:"Score several fits on the same folds, and say whether they differ."`
	Export  commands.Export  `cmd:"" help:"Turn a saved notebook into a web page, or one of its cells into a figure."`
	Results commands.Results `cmd:"" help:"Set handed-in pages or notebooks in one table."`
	Publish commands.Publish `cmd:"" help:"Write a live site that needs no server."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	var cli arguments
	cli.Fit.Parameters = kong.Plugins{flags.Parameters()}
	parser := kong.Must(&cli,
		kong.Name("marginalia"),
		kong.Description(description),
		kong.Vars{"version": "marginalia " + versionName(), "models": strings.Join(models.Models(), ", ")},
		kong.BindFor(ctx),
		kong.WithHyphenPrefixedParameters(true), // for --negative -1
	)
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(command.Run())
}

func versionName() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, build.Main.Version)
	}
	return version
}
