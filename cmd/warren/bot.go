package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"
	xterm "golang.org/x/term"

	"warren/internal/client/bot"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/internal/ui/bots"
	"warren/internal/ui/controls"
	"warren/session"
)

const maxBotCount = 10_000

type botCommand struct {
	Levels  botWords `arg:"" optional:"" name:"level" help:"Levels' names, files or folders."`
	Program []string `arg:"" optional:"" help:"After --, the program and its arguments."`

	Server   address       `placeholder:"HOST:PORT" help:"Play on this server, over SSH. The program still runs here."`
	Name     string        `help:"Play on the server as this player, whose pass is in WARREN_PASS."`
	Room     string        `placeholder:"CODE" help:"Take a seat in a race on the server, in place of a level."`
	Count    *int          `placeholder:"N" help:"Play each level N times. A game or size, such as maze or maze:41x41, is generated afresh each time."`
	Fog      bool          `help:"Show the program only what it has seen."`
	NoMap    bool          `help:"Leave the map out."`
	Watch    bool          `help:"Animate each game."`
	Delay    time.Duration `default:"80ms" help:"How long --watch shows each move."`
	Timeout  time.Duration `default:"10s" help:"How long the program may take over a move."`
	MaxMoves int           `default:"100000" help:"How many moves the program may try in a game."`
	JSON     bool          `name:"json" xor:"format" help:"Report as one JSON array."`
	CSV      bool          `name:"csv" xor:"format" help:"Report as CSV."`
	Folders  folders       `embed:""`
}

// botWords is a list of arguments that another list may follow.
type botWords struct{ words []string }

var _ kong.MapperValue = (*botWords)(nil)

// Decode is called by the flag parser.
func (w *botWords) Decode(ctx *kong.DecodeContext) error {
	for _, token := range ctx.Scan.PopWhile(kong.Token.IsValue) {
		w.words = append(w.words, token.String())
	}
	return nil
}

// Validate is called by the flag parser, which does not part arguments at "--".
func (c *botCommand) Validate(parsed *kong.Context) error {
	words := slices.Concat(c.Levels.words, c.Program)
	dashes := slices.Index(parsed.Args, "--")
	levels := len(words) - len(parsed.Args[dashes+1:])
	if dashes < 0 || levels < 0 || levels == len(words) {
		return errors.New("name the program after --, as in: warren bot maze:7 -- python3 bot.py")
	}
	c.Levels.words, c.Program = words[:levels], words[levels:]
	switch {
	case c.Room != "" && (levels > 0 || c.Count != nil):
		return errors.New("a room has its own level, so --room takes no level or --count")
	case c.Room == "" && levels == 0 && c.Count == nil:
		return errors.New("name a level before --, such as maze:7, or give --count")
	case c.Server == "" && (c.Room != "" || c.Name != ""):
		return errors.New("--room and --name need --server")
	case c.Name != "" && os.Getenv("WARREN_PASS") == "":
		return errors.New("--name needs that player's pass in the environment variable WARREN_PASS")
	case c.Count != nil && (*c.Count < 1 || *c.Count > maxBotCount):
		return fmt.Errorf("--count must be from 1 to %d", maxBotCount)
	case c.Timeout <= 0 || c.MaxMoves <= 0 || c.Delay <= 0:
		return errors.New("--timeout, --max-moves and --delay must be above 0")
	}
	return nil
}

func (c *botCommand) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	start, err := c.connect(ctx)
	if err != nil {
		return err
	}
	report, err := c.playAll(ctx, start)
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if len(report) > 0 {
		err = errors.Join(err, c.write(report))
	}
	if err == nil && report.Wins() < len(report) {
		return failed
	}
	return err
}

type botGameStarter func(botLevel) (bot.Game, error)

func (c *botCommand) connect(ctx context.Context) (botGameStarter, error) {
	if c.Server == "" {
		library, err := c.Folders.openLibrary()
		return func(level botLevel) (bot.Game, error) {
			var levels controls.Levels = library
			if level.file.Level != nil {
				levels = withFile{library, strings.Join(strings.Fields(level.name), " "), level.file}
			}
			screens := &bots.Screens{Levels: levels, Records: unrecorded{}}
			return bot.Local(ctx, session.Options{Commands: screens.Commands, Command: c.command(level)}), nil
		}, err
	}
	login := bot.Login{Address: string(c.Server), User: cmp.Or(c.Name, "play"), HostKeys: bot.HostKeys{
		Users:   filepath.Join(xdg.Home, ".ssh", "known_hosts"),
		Own:     filepath.Join(xdg.StateHome, "warren", "known_hosts"),
		Notices: os.Stderr,
	}}
	if c.Name != "" {
		login.Pass = os.Getenv("WARREN_PASS")
	}
	server, err := login.Dial(ctx)
	return func(level botLevel) (bot.Game, error) { return server.Start(c.command(level)) }, err
}

func (c *botCommand) command(level botLevel) string {
	command := "bot"
	if c.Fog {
		command += " --fog"
	}
	if c.NoMap {
		command += " --no-map"
	}
	if c.Room != "" {
		return command + " --room " + c.Room
	}
	return command + " -- " + level.name
}

func (c *botCommand) playAll(ctx context.Context, start botGameStarter) (report bot.Report, err error) {
	player := bot.Player{Command: c.Program, Errors: os.Stderr, Timeout: c.Timeout, MaxMoves: c.MaxMoves}
	if c.Watch {
		player.Watch = bot.Watch(ctx, os.Stderr, botWindow(), c.Delay)
	}
	levels, admitted := c.levels(), c.Name == ""
	for i, level := range levels {
		result, err := level.play(ctx, player, start)
		if err != nil {
			return report, err
		}
		report = append(report, result)
		if len(levels) > 1 {
			fmt.Fprintf(os.Stderr, "[%d/%d] %v\n", i+1, len(levels), result)
		} else if result.Problem != "" {
			complain(result.String())
		}
		// Trying a wrong pass again and again would lock its owner out.
		admitted = admitted || result.Status != bot.Refused
		if !admitted && level.err == nil {
			break
		}
	}
	return report, nil
}

// botWindow describes standard error, where --watch draws.
func botWindow() term.Terminal {
	width, height, err := xterm.GetSize(int(os.Stderr.Fd()))
	if err != nil {
		return term.Terminal{}
	}
	return term.Terminal{
		Raw: true, Type: cmp.Or(os.Getenv("TERM"), "ansi"), NoColour: os.Getenv("NO_COLOR") != "",
		Size: styled.Size{Width: width, Height: height},
	}
}

func (c *botCommand) write(report bot.Report) error {
	switch {
	case c.JSON:
		return report.WriteJSON(os.Stdout)
	case c.CSV:
		return report.WriteCSV(os.Stdout)
	}
	return report.WriteTable(os.Stdout)
}
