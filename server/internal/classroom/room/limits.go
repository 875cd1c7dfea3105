package room

import (
	"context"
	"errors"
	"time"

	"marginalia/models"
)

// Limits on classes. docs/deploying.md states them.
const (
	MaxRooms    = 200
	MaxStudents = 600
	// Lifetime runs from a room's start until it is deleted.
	Lifetime = 7 * 24 * time.Hour
	// MaxNotebookBytes lets the teacher's and the students' notebooks share one message of NATS's default 1 MiB.
	MaxNotebookBytes = 500_000
	// MaxWorkBytes bounds all that the students of one room have given.
	MaxWorkBytes = 8 << 20
	// MaxGuessLength counts characters.
	MaxGuessLength = 1000
	// MaxPointsEach is the most points that a teacher can ask of each student.
	MaxPointsEach = 10
	// MaxSlideCells is the most cells on one slide.
	MaxSlideCells = 8

	// emptyRoomGrace is how long a room that nobody has joined keeps its place when all are taken.
	emptyRoomGrace = time.Hour
	// maxChoices bounds the typed answers picked, and the points removed, for one cell.
	maxChoices = 1000
)

// Messages a second from one person to one server, and how many may come at once.
const (
	studentRate, studentBurst = 5, 40
	teacherRate, teacherBurst = 30, 100
)

// Codes of this package's refusals.
const (
	CodeNoRoom      = "no_class"
	CodeRefused     = "class_refused"
	CodeTooFast     = "too_fast"
	CodeUnreachable = "class_unreachable"
)

// Refusals that callers tell apart.
var (
	ErrNoRoom = models.Errorf(CodeNoRoom, "No class has this code. Check it against the screen.")
	// ErrUnreachable passes: the same request may succeed in a moment.
	ErrUnreachable = models.Errorf(CodeUnreachable, "The server cannot reach NATS, where it keeps classes. "+
		"Try again in a moment, or have its owner check --nats.")
	ErrSharedFolder = refuse("Another copy of Marginalia is using this data folder, and copies can hold a class " +
		"only through an outside NATS server. Start them with --nats, or stop the other copy.")
	ErrEnded = refuse("This class has ended.")
)

var (
	errStoreTaken = models.Errorf(CodeUnreachable, "Another copy of Marginalia holds this data folder’s classes. "+
		"Stop one copy, or start both with --nats.")
	errTooManyRooms = refuse("This server already holds %d classes, which is its limit. Each is deleted after %.0f days.",
		MaxRooms, Lifetime.Hours()/24)
	errFull    = refuse("This class is full: it holds %d students.", MaxStudents)
	errLocked  = refuse("The teacher has closed the door of this class.")
	errTooFast = models.Errorf(CodeTooFast, "That is too many messages at once. Wait a moment.")
)

func refuse(format string, args ...any) error { return models.Errorf(CodeRefused, format, args...) }

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

// explain turns a failure of NATS or the disk into a refusal, and logs its cause.
func (rs *Rooms) explain(err error) error {
	if _, known := errors.AsType[*models.Error](err); known || err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	rs.options.Log.Error("classes are unavailable", "error", err)
	if errors.Is(err, errFolder) {
		return refuse("This server could not write to its data folder. Have its owner check --data-dir.")
	}
	return ErrUnreachable
}
