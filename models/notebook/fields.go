package notebook

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"marginalia/models/lists"
)

// A Fate is something that becomes of a field of a cell. A field may have several.
type Fate uint

// The fates.
const (
	// Kept says that none of the others applies.
	Kept Fate = 0
	// OfPoints means something only for the present points, so new data resets it.
	OfPoints Fate = 1 << iota
	// Reply is a reader's answer to a question. Clean copies and classes leave it out.
	Reply
	// Personal is each student's own. Setting it does not stop their cell from following the teacher's.
	Personal
	// Secret is withheld from students until the teacher reveals it.
	Secret
	// Authored is what the author wrote or chose to show. A step saves every field but these and the replies.
	Authored
	// NoUndo stays as it is through Undo, since changing it is no step.
	NoUndo
)

// fates has a row for every field of a cell, by its name in JSON.
var fates = map[string]Fate{
	"id":       Authored,
	"type":     Authored,
	"title":    Authored,
	"text":     Authored,
	"beside":   Authored,
	"of":       Authored,
	"controls": Authored,
	"steps":    Authored,
	"step":     Authored,
	"tasks":    Authored,
	"activity": Authored,

	"data":             Kept,
	"params":           Kept,
	"suggested":        Kept,
	"fits":             Kept,
	"shelved":          Kept,
	"focus":            Kept,
	"layout":           Kept,
	"exclude_outliers": Kept,
	"residuals":        Kept,
	"input":            Kept,
	"turn":             Kept,
	"show":             Kept,
	"machine":          OfPoints,
	"pair":             OfPoints,
	"through":          OfPoints,
	"notes":            OfPoints,
	"my_line":          Personal,
	"my_boundary":      Personal,
	"tab":              Personal | NoUndo,

	"study.sweep":        Kept,
	"study.sweep_by":     Kept,
	"study.vary":         Kept,
	"study.folds":        Kept,
	"study.fold_seed":    Kept,
	"study.test_share":   Kept,
	"study.test_seed":    Kept,
	"study.test_last":    Kept,
	"study.step_seed":    Kept,
	"study.selected":     Kept,
	"study.other":        Kept,
	"study.tune":         Kept,
	"study.rival":        Kept,
	"study.mean_recall":  OfPoints,
	"study.values":       OfPoints,
	"study.step":         OfPoints,
	"study.solver":       Kept,
	"study.rate":         OfPoints,
	"study.moves":        OfPoints,
	"study.budget":       OfPoints,
	"study.probe":        OfPoints,
	"study.probe_y":      OfPoints,
	"study.probe_inputs": OfPoints,
	"study.height":       OfPoints,
	"study.rise":         OfPoints,
	"study.threshold":    OfPoints,

	"choices":   Authored,
	"try_first": Authored,
	"correct":   Authored | Secret,
	"answer":    Authored | Secret,
	"chosen":    Reply | Personal,
	"guess":     Reply | Personal,
	"draft":     Reply | Personal,
	"revealed":  Reply | Personal,
}

// Fields lists the fields that have a fate.
func Fields(fate Fate) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fates)), func(name string) bool { return fates[name]&fate == 0 })
}

// FieldsByFate is the table as the scripts get it.
func FieldsByFate() map[string][]string {
	return map[string][]string{
		"ofPoints": Fields(OfPoints), "reply": Fields(Reply), "personal": Fields(Personal),
		"secret": Fields(Secret), "authored": Fields(Authored), "noUndo": Fields(NoUndo), "saved": savedFields(),
	}
}

// Without returns the cell with the fields of these fates cleared.
func (c Cell) Without(fate Fate) Cell {
	for name, index := range cellFields {
		if fates[name]&fate != 0 {
			reflect.ValueOf(&c).Elem().FieldByIndex(index).SetZero()
		}
	}
	return c
}

// withFigureOf returns the cell with the fields that a step saves as another has them.
func (c Cell) withFigureOf(other Cell) Cell {
	to, from := reflect.ValueOf(&c).Elem(), reflect.ValueOf(other)
	for _, name := range savedFields() {
		to.FieldByIndex(cellFields[name]).Set(from.FieldByIndex(cellFields[name]))
	}
	return c
}

var savedFields = sync.OnceValue(func() []string {
	return lists.Drop(slices.Sorted(maps.Keys(fates)), func(name string) bool { return fates[name]&(Authored|Reply) != 0 })
})

// cellFields locates each field by its name in JSON.
var cellFields = locateFields(reflect.TypeFor[Cell](), "", nil)

func locateFields(of reflect.Type, prefix string, outer []int) map[string][]int {
	found := map[string][]int{}
	for _, field := range reflect.VisibleFields(of) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch index := slices.Concat(outer, field.Index); {
		case field.Anonymous:
		case field.Type == reflect.TypeFor[Study]():
			maps.Copy(found, locateFields(field.Type, name+".", index))
		default:
			found[prefix+name] = index
		}
	}
	return found
}
