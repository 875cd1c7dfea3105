package commands

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/labstack/gommon/bytes"

	"marginalia/server"
)

// Serve serves the notebook.
type Serve struct {
	Addr       string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (${default}). Use :8080 to let other machines in."`
	DataDir    string `placeholder:"DIR" help:"The folder for shared notebooks and spares (marginalia, in your data folder)."`
	PublicURL  string `placeholder:"URL" help:"The address that shared links begin with, if the server is behind a proxy."`
	Quota      string `default:"1GiB" placeholder:"SIZE" help:"The most disk space that shared notebooks may take (${default})."`
	Spares     bool   `default:"true" negatable:"" help:"Keep an encrypted spare of each notebook that a browser saves."`
	SpareQuota string `default:"1GiB" placeholder:"SIZE" help:"The most disk space that spares may take (${default})."`
	RoomQuota  string `name:"class-quota" default:"4GiB" placeholder:"SIZE" help:"The most space that live classes may take (${default})."`
	NATS       string `name:"nats" env:"MARGINALIA_NATS" placeholder:"URL" help:"Keep live classes on this NATS server or cluster, not in the data folder."`
	Verbose    bool   `help:"Log every request's route, status and time."`
}

// Help follows the summary in --help.
func (Serve) Help() string {
	return `Examples:

	marginalia
	marginalia --addr :8080
	marginalia --data-dir /var/lib/marginalia --public-url https://example.org/stats`
}

// Run does the command.
func (c *Serve) Run(ctx context.Context) error {
	quota, err1 := diskSpace("--quota", c.Quota)
	spareQuota, err2 := diskSpace("--spare-quota", c.SpareQuota)
	roomQuota, err3 := diskSpace("--class-quota", c.RoomQuota)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	level := slog.LevelInfo
	if c.Verbose {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	return server.Run(ctx, server.Config{
		Addr: c.Addr, DataDir: c.DataDir, PublicURL: c.PublicURL, NATS: c.NATS, Log: log,
		Quota: quota, SpareQuota: spareQuota, RoomQuota: roomQuota, NoSpares: !c.Spares,
	}, os.Stdout)
}

func diskSpace(flag, text string) (int64, error) {
	size, err := bytes.Parse(text)
	if err != nil || size <= 0 {
		return 0, fmt.Errorf("%s takes a size above 0, such as 500MB or 2GiB, not %q", flag, text)
	}
	return size, nil
}
