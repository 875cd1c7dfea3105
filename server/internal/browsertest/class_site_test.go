package browsertest

import (
	"bufio"
	"context"
	"fmt"
	"math"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/server"
)

// This lets a test start the test program again as a server, in a process that it can kill.
func init() {
	if dir := os.Getenv("MARGINALIA_TEST_SERVE"); dir != "" {
		config := server.Config{Addr: os.Getenv("MARGINALIA_TEST_ADDR"), DataDir: dir}
		panic(server.Run(context.Background(), config, os.Stdout))
	}
}

// school is a site in a process of its own.
type school struct {
	*site
	process *exec.Cmd
}

func openSchool(t *testing.T) *school {
	t.Helper()
	chromium(t)
	t.Parallel()
	s := &school{site: &site{t: t, config: server.Config{Addr: "127.0.0.1:0", DataDir: t.TempDir()}}}
	s.run()
	t.Cleanup(s.kill)
	return s
}

// run starts the server, and after a kill at the same address.
func (s *school) run() {
	s.t.Helper()
	s.process = exec.Command(os.Args[0])
	s.process.Env = append(os.Environ(), "MARGINALIA_TEST_SERVE="+s.config.DataDir, "MARGINALIA_TEST_ADDR="+s.config.Addr)
	s.process.Stderr = os.Stderr
	out, err := s.process.StdoutPipe()
	check(s.t, err)
	check(s.t, s.process.Start())
	greeting, err := bufio.NewReader(out).ReadString('\n')
	check(s.t, err)
	address, err := url.Parse(strings.TrimSpace(strings.TrimPrefix(greeting, "Marginalia is at ")))
	check(s.t, err)
	s.root, s.config.Addr = address.String(), address.Host
}

func (s *school) kill() {
	_ = s.process.Process.Kill() // it may be dead already
	_ = s.process.Wait()
}

func outlivesServer(b *tab) { b.tolerate("net::ERR_") }

// overhear keeps all that a page's scripts fetch, and where from.
var overhear = before(`window.fetched = {text: '', paths: []};
	const realFetch = fetch;
	window.fetch = async (address, options) => {
		fetched.paths.push(new URL(address).pathname);
		const response = await realFetch(address, options);
		const write = (text) => void (fetched.text += text);
		response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({write})).catch(() => {});
		return response;
	}`)

func (b *tab) neverGot(texts ...string) {
	b.t.Helper()
	got := eval[string](b, "fetched.text + document.documentElement.outerHTML")
	for _, text := range texts {
		if strings.Contains(got, text) {
			b.t.Errorf("the page has received %q", text)
		}
	}
}

// startClass returns the code.
func (b *tab) startClass() string {
	b.t.Helper()
	b.press(action("start-class"))
	b.click("#class-lobby button")
	return eval[string](b, "shown('[data-room-code]').dataset.roomCode")
}

func (s *site) join(code string, setups ...func(*tab)) *tab {
	s.t.Helper()
	student := s.visit(s.root+"join/"+code, append(setups, phone, overhear, outlivesServer)...)
	student.see("#class-pace")
	return student
}

func slot(id string) string { return ".slot[data-id='" + id + "'] " }

// turnTo presents the slide with a cell, and waits for the students to follow.
func (b *tab) turnTo(id string, students ...*tab) {
	b.t.Helper()
	for !eval[bool](b, "!!shown($1)", slot(id)) {
		b.click(action("next-slide"))
	}
	for _, student := range students {
		student.see(slot(id) + "[data-cell]")
		student.settle()
	}
}

func (b *tab) vote(id, choice string) {
	b.t.Helper()
	b.click(slot(id)+"label|"+choice, slot(id)+"[type=submit]")
}

// givePoint types a point with y = 4 into the cell "give".
func (b *tab) givePoint(x string) {
	b.t.Helper()
	b.fill(slot("give")+"[name=x]", x)
	b.fill(slot("give")+"[name=y]", "4")
	b.keys(kb.Enter)
}

func (b *tab) fromClassMenu(label string) string {
	b.t.Helper()
	b.click("#class-menu summary")
	return "#class-menu button|" + label
}

// closeTo allows a fortieth of the tests' axes, which is a few pixels on a phone.
func closeTo(got, want float64) error {
	if math.Abs(got-want) > 0.25 {
		return fmt.Errorf("got %g, want %g", got, want)
	}
	return nil
}
