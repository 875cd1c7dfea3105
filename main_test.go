package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"marginalia/models"
	"marginalia/server"
)

// asProgram makes the test binary act as marginalia, so that the tests see real streams, signals and exit codes.
const asProgram = "MARGINALIA_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	m.Run()
}

func program(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), self, args...)
	command.Env = append(os.Environ(), asProgram+"=1", "GORACE=atexit_sleep_ms=0")
	return command
}

type outcome struct {
	stdout, stderr string
	status         int
}

// run splits the arguments at spaces.
func run(t *testing.T, stdin, args string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	command := program(t, strings.Fields(args)...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.1000s", part, text)
		}
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

const (
	table       = "durée,mass,class,outlier\n1,2,-1,0\n2,3,-1,0\n3,5,1,0\n4,6,1,0\n5,0,1,1\n"
	tablePoints = `[{"x": 1, "y": 2, "class": -1}, {"x": 2, "y": 3, "class": -1}, {"x": 3, "y": 5, "class": 1}, {"x": 4, "y": 6, "class": 1},
		{"x": 5, "y": 0, "class": 1, "outlier": true}]`
	notebookFile = "models/notebook/testdata/version1.json"
)

func TestFitPrintsWhatTheAPIReturns(t *testing.T) {
	api := server.Handler(server.Config{DataDir: t.TempDir()})
	for flags, request := range map[string]string{
		"":                                     `"model": "ols"`,
		"--exclude-outliers --intercept=false": `"model": "ols", "exclude_outliers": true, "params": {"intercept": false}`,
		"--model ridge --lambda 0 --degree 2 --no-intercept":                 `"model": "ridge", "params": {"lambda": 0, "degree": 2, "intercept": false}`,
		"--model huber --delta 0.5 -o " + t.TempDir() + "/a.svg":             `"model": "huber", "params": {"delta": 0.5}`,
		"--model kernel_ridge --kernel rbf --gamma 2 --standardize":          `"model": "kernel_ridge", "params": {"kernel": "rbf", "gamma": 2, "standardize": true}`,
		"--model svm --kernel sigmoid --coef0 -1 --c 3 --negative -1":        `"model": "svm", "params": {"kernel": "sigmoid", "coef0": -1, "c": 3}`,
		"--model svm --hard_margin --x 1 --y MASS --class 3 --decimal=point": `"model": "svm", "params": {"hard_margin": true}`,
	} {
		want := httptest.NewRecorder()
		api.ServeHTTP(want, httptest.NewRequest(http.MethodPost, "/api/v1/fit", strings.NewReader("{"+request+`, "points": `+tablePoints+"}")))
		if got := run(t, table, "fit - --json "+flags); got.status != 0 || got.stdout != want.Body.String() {
			t.Errorf("%s: got %+v, want %s", flags, got, want.Body)
		}
	}
}

func TestEveryParameterIsAFlagInTheHelpAndTheManual(t *testing.T) {
	help, manual := run(t, "", "fit --help").stdout, readFile(t, "docs/command-line.md")
	mustHold(t, help, "Examples:", "marginalia fit cars.csv")
	for _, model := range models.Models() {
		for _, p := range models.Parameters(model, "poly") {
			mustHold(t, strings.ReplaceAll(help, "[no-]", ""), "--"+strings.ReplaceAll(p.Name, "_", "-"))
		}
	}
	for _, flag := range regexp.MustCompile(`--[\w[\]-]+`).FindAllString(help+run(t, "", "serve --help").stdout+run(t, "", "export --help").stdout, -1) {
		mustHold(t, manual, "`"+strings.NewReplacer("[", "", "]", "").Replace(flag)+"`")
	}
}

func TestWarningsGoToStandardError(t *testing.T) {
	got := run(t, "a,b\n1,2\n1,?\n1,4\n", "fit -")
	mustHold(t, got.stderr, "skipped line 3", "warning: ")
	if mustHold(t, got.stdout, "intercept    3\n"); got.status != 0 || strings.Contains(got.stdout, "warning") {
		t.Errorf("got %+v", got)
	}
}

func TestAFilesNamesCannotCommandTheTerminal(t *testing.T) {
	if got := run(t, "a\x1b[2Jb,c\n1,2\n2,4\n", "fit -"); got.status != 0 || strings.Contains(got.stdout+got.stderr, "\x1b") {
		t.Errorf("got %#v", got)
	}
}

func TestFiguresAreWrittenAsTheirNamesSay(t *testing.T) {
	dir := t.TempDir()
	for name, start := range map[string]string{"a.svg": "<svg", "b.PNG": "\x89PNG", "c.pdf": "%PDF"} {
		for _, command := range []string{"fit - --model ridge", "export " + notebookFile + " --cell line --panel sweep"} {
			path := filepath.Join(dir, command[:3]+name)
			if got := run(t, table, command+" -o "+path); got.status != 0 || !strings.HasPrefix(readFile(t, path), start) {
				t.Errorf("%s -o %s: %+v", command, name, got)
			}
		}
	}
	mustHold(t, readFile(t, filepath.Join(dir, "fita.svg")), ">durée<", ">mass<", `data-fit="ols"`, `data-fit="ridge"`)
	mustHold(t, readFile(t, filepath.Join(dir, "expa.svg")), `data-figure="sweep/tiles"`)
	mustHold(t, run(t, readFile(t, notebookFile), "export -").stdout, "<html", "Does ridge cure outliers?", `data-fit="svm"`)
}

func TestErrorsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		stdin, args string
		status      int
		cause       string
	}{
		{"", "fit", 80, "<file>"},
		{"", "fit no-such.csv", 1, "no-such.csv"},
		{"", "fit -", 1, "empty"},
		{table, "fit - --model forest", 80, "kernel_ridge"},
		{table, "fit - --lamda 1", 80, "--lambda"},
		{table, "fit - --c 1", 1, "ols has no parameter"},
		{table, "fit - --model ridge --lambda -1", 1, "from 0 to 1e12"},
		{table, "fit - --model ridge --lambda NaN", 1, "from 0 to 1e12"},
		{table, "fit - --degree 1.5", 1, "whole number"},
		{table, "fit - --x height", 1, `"durée", "mass"`},
		{table, "fit - -o data.csv", 1, ".svg or .png or .pdf"},
		{table, "fit - -o no/such/folder.svg", 1, "folder.svg"},
		{"1,2,a\n2,3,b\n3,1,c\n4,1,d\n5,1,e\n6,1,f\n7,1,g\n", "fit - --model svm --class 3", 1, "--positive"},
		{strings.Repeat("1,2\n", 25_001), "fit -", 1, "--sample"},
		{strings.Repeat(" ", 21<<20), "fit -", 1, "20 MB"},
		{table, "export -", 1, "no notebook file"},
		{"", "export " + notebookFile + " -o a.svg", 1, "line, same-points, margin"},
		{"", "export " + notebookFile + " -o a.json", 1, ".html"},
		{"", "export " + notebookFile + " -o a.pdf --width 84mm", 1, "needs --cell"},
		{"", "export " + notebookFile + " --cell line -o a.gif", 1, "lambda"},
		{"", "export " + notebookFile + " --cell words", 1, "no figure"},
		{"", "--quota lots", 1, "500MB"},
		{"", "--addr 8080", 1, "HOST:PORT"},
	} {
		if got := run(t, c.stdin, c.args); got.status != c.status || got.stdout != "" || !strings.Contains(got.stderr, c.cause) {
			t.Errorf("%s: got %+v, want status %d and %q", c.args, got, c.status, c.cause)
		}
	}
}

func TestVersion(t *testing.T) {
	if got := run(t, "", "--version"); got.status != 0 || !regexp.MustCompile(`^marginalia \S+\n$`).MatchString(got.stdout) {
		t.Errorf("got %+v", got)
	}
}

func TestServingIsTheDefaultAndEndsOnASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send signals")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		var log strings.Builder
		command := program(t, "--addr", "127.0.0.1:0", "--data-dir", t.TempDir(), "--verbose")
		command.Stderr = &log
		stdout, err := command.StdoutPipe()
		if err != nil || command.Start() != nil {
			t.Fatal("cannot start: ", err)
		}
		line, _ := bufio.NewReader(stdout).ReadString('\n') // without it, the request fails
		response, err := http.Get(strings.TrimSpace(strings.TrimPrefix(line, "Marginalia is at ")) + "healthz")
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(response.Body.Close(), command.Process.Signal(signal), command.Wait()); err != nil {
			t.Errorf("after %v: %v", signal, err)
		}
		mustHold(t, log.String(), "route=/healthz status=200")
	}
}

var (
	transcript = regexp.MustCompile("(?s)```console\n(.*?)```")
	// A command goes on over the lines that are indented by four spaces.
	exchange = regexp.MustCompile(`(?m)^\$ (.*\n(?: {4}.*\n)*)((?:[^$].*\n)*)`)
	number   = regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]?\d+)?`)
)

// tidied drops line breaks and rounding noise.
func tidied(text string) string {
	return number.ReplaceAllStringFunc(regexp.MustCompile(`\n *`).ReplaceAllString(text, ""), func(digits string) string {
		v, _ := strconv.ParseFloat(digits, 64) // the pattern is a number's
		return strconv.FormatFloat(math.Round(v*1e8)/1e8+0, 'g', -1, 64)
	})
}

// The examples' numbers are small enough to have been worked out on paper. In their output, … stands for any text.
func TestTheManualsExamples(t *testing.T) {
	for _, tool := range []string{"sh", "curl"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		} else if err != nil {
			t.Skipf("needs %s on PATH", tool)
		}
	}
	site := httptest.NewServer(server.Handler(server.Config{DataDir: t.TempDir()}))
	defer site.Close()
	for _, page := range []string{"docs/command-line.md", "docs/api.md"} {
		dir, blocks := t.TempDir(), transcript.FindAllStringSubmatch(readFile(t, page), -1)
		if len(blocks) < 4 {
			t.Errorf("%s has only %d examples", page, len(blocks))
		}
		for _, block := range blocks {
			for _, step := range exchange.FindAllStringSubmatch(block[1], -1) {
				self := program(t)
				self.Env = append(self.Env, "no_proxy=127.0.0.1")
				shell := exec.Command("sh", "-c", `marginalia() { "$0" "$@"; }; `+strings.ReplaceAll(step[1], "http://127.0.0.1:8080", site.URL), self.Path)
				shell.Dir, shell.Env = dir, self.Env
				got, err := shell.CombinedOutput()
				want := "^" + strings.ReplaceAll(regexp.QuoteMeta(tidied(step[2])), "…", ".*") + "$"
				if err != nil || !regexp.MustCompile(want).MatchString(tidied(string(got))) {
					t.Errorf("%s: %s gave %v:\n%.2000s\nwant\n%s", page, step[1], err, got, step[2])
				}
			}
		}
	}
}

// A patch number in go.mod makes every earlier release of the same Go refuse to build, or fetch another.
func TestAnyReleaseOfOneGoVersionServes(t *testing.T) {
	file, err := os.ReadFile("go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`(?m)^go 1\.\d+\.0\r?$`).Match(file) {
		t.Error("go.mod asks for a patch release")
	}
}

func TestAScriptThatPNGCannotDrawLeavesNoFileAndOffersSVG(t *testing.T) {
	const table = "温度,mass\n1,2\n2,3\n3,5\n"
	name := filepath.Join(t.TempDir(), "fit")
	refused := run(t, table, "fit - --model ols -o "+name+".png")
	if _, err := os.Stat(name + ".png"); refused.status == 0 || err == nil {
		t.Errorf("a PNG was written: %+v", refused)
	}
	mustHold(t, refused.stderr, "温度", "SVG")
	run(t, table, "fit - --model ols -o "+name+".svg")
	mustHold(t, readFile(t, name+".svg"), ">温度<")
}

func TestAFlagSwitchesSparesOff(t *testing.T) {
	for flag, keeps := range map[string]bool{"--verbose": true, "--no-spares": false} {
		command := program(t, "--addr", "127.0.0.1:0", "--data-dir", t.TempDir(), flag)
		stdout, err := command.StdoutPipe()
		if err != nil || command.Start() != nil {
			t.Fatal("cannot start: ", err)
		}
		t.Cleanup(func() {
			_ = command.Process.Kill() // it may have ended with the test
			_ = command.Wait()
		})
		line, _ := bufio.NewReader(stdout).ReadString('\n') // without it, the request fails
		root := strings.TrimSpace(strings.TrimPrefix(line, "Marginalia is at "))
		response, err := http.Post(root+"ui/spares?root="+root, "", nil)
		if err != nil {
			t.Fatal(err)
		}
		var answer struct{ Store string }
		err = errors.Join(json.NewDecoder(response.Body).Decode(&answer), response.Body.Close())
		if err != nil || (answer.Store != "") != keeps {
			t.Errorf("with %s the store is %q, %v", flag, answer.Store, err)
		}
	}
}

func TestBadlyScaledClassesAreStandardizedAsOnThePageUnlessAFlagSaysNo(t *testing.T) {
	const birds = "depth,mass,sex\n17,3400,f\n18,3900,f\n17.5,4700,f\n19,3500,m\n20,4000,m\n19.5,4800,m\n"
	usual, raw := run(t, birds, "fit - --model svm --json"), run(t, birds, "fit - --model svm --json --no-standardize")
	mustHold(t, usual.stdout, `"standardize":true`)
	mustHold(t, usual.stderr, "--no-standardize")
	if mustHold(t, raw.stdout, `"standardize":false`); strings.Contains(raw.stderr, "standardized") {
		t.Error(raw.stderr)
	}
}

func TestSVRSuitsItsTubeToSmallUnits(t *testing.T) {
	file := "x,y\n"
	for i := range 24 {
		file += fmt.Sprintf("%d,0.%02d\n", i, i+1)
	}
	var fit struct{ Weights []float64 }
	got := run(t, file, "fit - --model svr --json")
	// The flattest line within ε of every point has the slope 0.01 − 2ε / 23, and ε is about a quarter of 0.07.
	if err := json.Unmarshal([]byte(got.stdout), &fit); err != nil || fit.Weights[0] < 0.008 || got.stderr != "" {
		t.Errorf("it gave %+v", got)
	}
	mustHold(t, run(t, file, "fit - --model svr --epsilon 0.1 --json").stdout, `"epsilon":0.1`)
}

// Over all the birds together, it falls.
func TestWithinEachSpeciesBillDepthRisesWithLength(t *testing.T) {
	const fit = "fit models/dataset/data/penguins.csv --x bill_length_mm --y bill_depth_mm"
	var result models.Result
	if err := json.Unmarshal([]byte(run(t, "", fit+" --inputs species --json").stdout), &result); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%.4f", result.Weights); got != "[0.1999 -1.9332 -5.1060]" {
		t.Errorf("the weights are %s", got)
	}
	mustHold(t, run(t, "", fit+" --where species=gentoo --where year>2006").stdout, " 123\n")
	// A Gentoo's is 10.592 + 0.19989 × 50 − 5.106.
	got := run(t, "species,bill_length_mm\nGentoo,50\nEmperor,80\n", fit+" --inputs species --predict -")
	mustHold(t, got.stdout, "species,bill_length_mm,predicted\nGentoo,50,15.48", "\nEmperor,80,\n")
	mustHold(t, got.stderr, `"Emperor" in "species" is not among`)
	far := run(t, "bill_length_mm\n500\n", fit+" --predict -")
	mustHold(t, far.stderr, "far outside the data, where bill_length_mm runs from 32.1 to 59.6")
}

func TestCompareGivesTheSameFromAFileANotebookAndTheAPI(t *testing.T) {
	const table = "x,y\n0,1\n1,3\n2,2\n3,5\n4,4\n5,8\n"
	const points = `[{"x":0,"y":1},{"x":1,"y":3},{"x":2,"y":2},{"x":3,"y":5},{"x":4,"y":4},{"x":5,"y":8}]`
	const fits = `"fits":[{"model":"ols"},{"model":"ridge","params":{"lambda":4}}]`
	const request = `{"points":` + points + `,` + fits + `,"folds":3,"seed":2}`
	const book = `{"format":"marginalia","version":3,"title":"","data":{"d":{"points":` + points + `}},` +
		`"cells":[{"id":"c","type":"regression","data":"d",` + fits + `,"study":{"folds":3,"fold_seed":2}}]}`
	answer := httptest.NewRecorder()
	server.Handler(server.Config{DataDir: t.TempDir()}).ServeHTTP(answer,
		httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1/api/v1/compare", strings.NewReader(request)))
	want := answer.Body.String()
	mustHold(t, want, `"difference":0,"interval":[0,0]`, `"verdict"`)
	for file, flags := range map[string]string{
		table: "--fit ols --fit ridge,lambda=4 --folds 3 --seed 2", book: "", request: "",
	} {
		if got := run(t, file, "compare - --json "+flags); strings.TrimSpace(got.stdout) != strings.TrimSpace(want) {
			t.Errorf("%.20q gives %+v, and the API %s", file, got, want)
		}
	}
	mustHold(t, run(t, table, "compare - --fit ols --fit ridge,4").stderr, "NAME=VALUE")
}

// homework starts from (0, 0), (1, 1), (2, 8), and asks for an RMSE of at most 0.1. Only y = 2 puts them in a line.
func homework(author, guess string, lastY float64) string {
	const points = `{"points": [{"x": 0, "y": 0}, {"x": 1, "y": 1}, {"x": 2, "y": %v}]}`
	return fmt.Sprintf(`{"format": "marginalia", "version": 3, "title": "Homework", "author": %q, "cells": [
		{"id": "q", "type": "question", "title": "Why", "choices": ["Luck", "Squares"], "correct": 2, "guess": %q},
		{"id": "w", "type": "text", "beside": true, "text": "The slope is {{slope}}, or $\\live{slope}$."},
		{"id": "f", "type": "regression", "data": "d", "fits": [{"model": "ols"}],
		 "tasks": [{"text": "Flatten it", "conditions": [{"measure": "rmse", "is": "at_most", "value": 0.1}]}],
		 "steps": [{"figure": {"data": "d", "fits": [{"model": "ols"}]}, "sets": {"d": "start"}}]}],
		"data": {"d": `+points+`, "start": `+points+`}}`, author, guess, lastY, 8)
}

func TestHandedInPagesAreExportedAndTabulated(t *testing.T) {
	t.Chdir(t.TempDir())
	if got := run(t, homework("Zoë", "Squares", 2), "export - -o zoe.html"); got.status != 0 {
		t.Fatal(got.stderr)
	}
	for name, content := range map[string]string{"sum.json": homework("=1+1", "Luck", 8), "other.html": "<p>Hello"} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	mustHold(t, run(t, "", "export zoe.html").stdout, "Handed in by <b>Zoë</b>",
		`is <span data-measure="slope" data-mention="slope">1.00</span>`, `&#34;tex&#34;:&#34;1.00&#34;`)
	mustHold(t, run(t, "", "export zoe.html --cell f").stdout, `data-fit="ols"`)

	got := run(t, "", "results zoe.html sum.json")
	rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
	want := [][]string{
		{"name", "file", "notebook", "right answers", "tasks solved", "points changed", "Q1: Why", "Q1 right",
			"Task 1: Flatten it", "Figure 1 points changed: Slide 2"},
		{"Zoë", "zoe.html", "Homework", "1", "1", "yes", "Squares", "yes", "yes", "yes"},
		{"'=1+1", "sum.json", "Homework", "0", "0", "no", "Luck", "no", "no", "no"},
	}
	if err != nil || got.status != 0 || !slices.EqualFunc(rows, want, slices.Equal) {
		t.Errorf("the results are %q (%v, %s)", rows, err, got.stderr)
	}

	got = run(t, "", "results other.html zoe.html -o "+filepath.Join(".", "all.csv"))
	if mustHold(t, got.stderr, "other.html: This is a web page"); got.status != 1 {
		t.Errorf("with an unreadable file, the status is %d", got.status)
	}
	mustHold(t, readFile(t, "all.csv"), ",other.html,\"This is a web page", "Zoë,zoe.html,,Homework,1,1")
}

func TestALessonWithoutSavedStepsIsJudgedByItsOriginal(t *testing.T) {
	const copied = `{"format": "marginalia", "version": 2, "title": "Outliers", "lesson": "outliers-and-ridge",
		"cells": [{"id": "stray", "type": "regression", "data": "stray"}], "data": {"stray": {"points": [
		{"x": 1, "y": 2.3}, {"x": 2, "y": 2.2}, {"x": 3, "y": 3.3}, {"x": 4, "y": 3.2}, {"x": 5, "y": 4.1},
		{"x": 6, "y": 4.4}, {"x": 7, "y": 5.3}, {"x": 8, "y": 5.2}, {"x": 9, "y": 6}, {"x": 9, "y": %d, "outlier": true}]}}}`
	mustHold(t, run(t, fmt.Sprintf(copied, -2), "results -").stdout, ",0,0,no,no\n")
	mustHold(t, run(t, fmt.Sprintf(copied, 5), "results -").stdout, ",0,0,yes,yes\n")
}
