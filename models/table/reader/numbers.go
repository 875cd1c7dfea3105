package reader

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/table"
)

func unitOf(cell string) string {
	_, unit := spelling.Quantity(cell)
	return unit
}

// hasUnit is true of 170 cm, $1.2M and 5'6".
func hasUnit(cell string) bool {
	_, scale := spelling.Abridged(cell)
	return unitOf(cell) != "" || scale != "" || inches(cell).Valid()
}

func inches(cell string) spelling.Candidates {
	length, ok := spelling.FeetAndInches(cell)
	return spelling.If(length.Inches, ok && !length.Overfull)
}

// asFeet leaves whole feet to be a unit like any other, and doubts minutes and seconds, which have the same marks.
func (c *column) asFeet() bool {
	lengths, parted, overfull := lists.Keep(c.words, func(cell string) bool { return inches(cell).Valid() }), false, 0
	for _, cell := range c.words {
		length, _ := spelling.FeetAndInches(cell)
		if parted = parted || length.Parted; length.Overfull {
			overfull++
		}
	}
	if !parted || len(lengths) <= max(len(c.numbers), len(c.words)/2, 3*overfull) {
		return false
	}
	c.kind, c.unit, c.read, c.unreadable = table.Number, "in", inches, "is not in feet and inches"
	c.note("feet", "%s holds feet and inches, read as inches: %s is %v.", quote(lengths[0]),
		inches(lengths[0]).Value[0])
	return true
}

func (c *column) asNumbers(h habits) {
	c.kind, c.read, c.unreadable = table.Number, c.number, "is not a number"
	c.settleMark(h)
	if !c.readScales(h) {
		c.readUnits()
	}
	if i := slices.IndexFunc(c.numbers, func(cell string) bool { return strings.Contains(cell, "%") }); i >= 0 {
		c.note("percent", "In %s the percent sign was dropped: %s is %s.", quote(c.numbers[i]), c.spell(c.numbers[i]))
	}
	if currencies := lists.Distinct(lists.Keep(lists.Map(c.numbers, spelling.Currency), isFilled)); len(currencies) > 1 {
		c.note("mixed_units", "%s mixes the units %s, and nothing was converted.", quoteList(currencies))
	}
	if !h.verbatim {
		c.findCodes(h)
	}
}

func (c *column) spell(cell string) string {
	return spelling.FormatNumber(c.read(cell).Under(c.convention))
}

func (c *column) settleMark(h habits) {
	if c.strict = h.Decimal != ""; c.strict {
		c.convention = slices.Index([]string{"point", "comma"}, h.Decimal)
		return
	}
	cell := c.marks.ambiguous
	hasComma := strings.Contains(cell, ",")
	usual := spelling.DecimalPoint
	if h.separator == ';' && hasComma {
		usual = spelling.DecimalComma
	}
	elsewhere, agreed := h.marks.verdict(usual)
	var sure bool
	c.convention, sure = c.marks.verdict(elsewhere)
	if c.marks.only == [2]int{} {
		// 1.234 is taken for thousands only aloud, and for a decimal silently where commas part the cells.
		sure = agreed && (hasComma || elsewhere == spelling.DecimalPoint) ||
			h.separator == ',' && !hasComma && elsewhere == spelling.DecimalPoint
	}
	if r := spelling.Number(cell); cell != "" && !sure {
		c.note("ambiguous_number", "In %s, %s was read as %s. If it means %s, set the decimal mark to %s.", quote(cell),
			spelling.FormatNumber(r.Value[c.convention]), spelling.FormatNumber(r.Value[1-c.convention]),
			[]string{"comma", "point"}[c.convention])
	}
}

var kelvinName = regexp.MustCompile(`(?i)temp|kelvin|\(k\)|^t$`)

// readScales reads 1.2K beside 850 or 3M as 1200. Alone, or among numbers of its own size, K is a unit like any other.
func (c *column) readScales(h habits) bool {
	var scaled []string
	var digits []float64
	scales, spaced := map[string]bool{}, true
	for _, cell := range c.words {
		if number, scale := spelling.Abridged(cell); scale != "" {
			scaled, digits = append(scaled, cell), append(digits, spelling.Number(number).Under(c.convention))
			scales[strings.ToLower(scale)], spaced = true, spaced && strings.Contains(cell, " ")
		}
	}
	if 2*len(scaled) <= len(c.words) || h.Overrules(readScales) {
		return false
	}
	bare, near := lists.Keep(c.valuesOf(c.numbers), func(v float64) bool { return v != 0 }), extentOf(digits)
	alike := !slices.ContainsFunc(bare, func(v float64) bool { return v < near.low/10 || v > 10*near.high })
	switch money := spelling.Currency(scaled[0]) != ""; {
	case money || len(scales) > 1 && scales["k"]:
	case scales["b"] && len(scales) == 1, spaced && alike && len(scales) == 1, scales["k"] &&
		kelvinName.MatchString(c.title):
		return false
	case len(bare) == 0 && len(scales) == 1, !scales["k"] && strings.HasSuffix(scaled[0], "m"): // metres
		return false
	}
	c.read = func(cell string) spelling.Candidates {
		if number, scale := spelling.Abridged(cell); scale != "" {
			return spelling.Scaled(number, scale)
		}
		return c.number(cell)
	}
	c.note(readScales, "In %s, %s was read as %s.", quote(scaled[0]), c.spell(scaled[0]))
	return true
}

// flagLetters are what statistical offices put after a number: b for a break, e for an estimate, p for provisional.
var flagLetters = regexp.MustCompile(`^(?:[abcdefpruz]{1,3}|[BEPR]|(?:est|prov|rev)\.?)$`)

// readUnits drops the unit that most cells have or, among plain numbers, a flag or the unit that the name gives.
func (c *column) readUnits() {
	const mostUnits = 10
	counts, total := map[string]int{}, 0
	for _, cell := range c.words {
		if unit := unitOf(cell); unit != "" {
			key := spelling.UnitKey(unit)
			if total++; counts[key] == 0 && len(c.units) < mostUnits {
				c.units = append(c.units, unit)
			}
			counts[key]++
		}
	}
	// 7A beside 7B has no unit, and 1/2 beside 1/4 is no score.
	labels := len(c.units) > 1 && lists.Every(c.units, func(unit string) bool {
		return utf8.RuneCountInString(unit) == 1 || strings.HasPrefix(unit, spelling.OutOf)
	})
	for _, unit := range c.units {
		if 2*counts[spelling.UnitKey(unit)] > total && total > len(c.numbers) && !labels {
			c.unit = unit
		}
	}
	if 2*total <= len(c.words) {
		c.units = nil
	}
	drops := func(cell, unit string) bool {
		if c.unit != "" {
			return spelling.UnitKey(unit) == spelling.UnitKey(c.unit)
		}
		apart := strings.ContainsAny(cell, " .,\u00a0")
		if apart && flagLetters.MatchString(unit) {
			return len(c.numbers) > 0 || strings.ContainsAny(cell, ".,")
		}
		return len(c.numbers) > 0 && (c.mentions(unit) || len(counts) == 1 && strings.HasPrefix(unit, spelling.OutOf))
	}
	if total > 0 {
		c.read = func(cell string) spelling.Candidates {
			if digits, unit := spelling.Quantity(cell); unit != "" && drops(cell, unit) {
				return spelling.Number(digits)
			}
			return c.number(cell)
		}
		c.noteUnits()
	}
}

func (c *column) noteUnits() {
	isRead := func(cell string) bool { return c.read(cell).Valid() }
	read := lists.Keep(c.words, isRead)
	if c.unit == "" {
		if len(read) > 0 {
			c.note("flags", "In %s, what follows a number was dropped: %s is %s.", quote(read[0]), c.spell(read[0]))
		}
		return
	}
	if strings.HasPrefix(c.unit, spelling.OutOf) {
		c.note("score", "%s was read as scores: %s is %s.", quote(read[0]), c.spell(read[0]))
	}
	if i := slices.IndexFunc(c.words, func(cell string) bool { return unitOf(cell) != "" && !isRead(cell) }); i >= 0 {
		c.note("mixed_units", "%s mixes units. Most values are in %s, and those such as %s were left out.",
			quote(c.unit), quote(c.words[i]))
	}
	near := extentOf(c.valuesOf(read))
	if i := slices.IndexFunc(c.numbers, func(cell string) bool {
		v, _ := c.value(cell)
		return v > 0 && near.low > 0 && (v < near.low/10 || v > 10*near.high)
	}); i >= 0 {
		c.note("mixed_units", "In %s, %s has no unit and is far from the others. It was read in %s, as they are.",
			quote(c.numbers[i]), quote(c.unit))
	}
}

// mixedUnits refuses a column that only its differing units keep from being numbers.
func (c *column) mixedUnits() error {
	if c.isNumeric() || len(c.units) < 2 {
		return nil
	}
	return invalid("%s mixes the units %s. Write all its values in one unit.", quote(c.name), quoteList(c.units))
}

// isNines is true of 999, 9999.9, −99 and −9.99, but not of 99 or 99.99, which are ordinary ages and prices.
func isNines(v float64) bool {
	return (v >= 999 || v <= -9.99) && math.Mod(math.Floor(math.Abs(v)), 10) == 9 &&
		strings.Trim(spelling.FormatNumber(v), "-.9") == ""
}

var priceName = regexp.MustCompile(`(?i)pri[cx]|preis|precio|cost|fee|fare|rent|amount|usd|eur|[$€£]`)

// findCodes takes a row of nines for a missing value if it lies tens of times the column's range away, and is no price.
// One that is merely far away is named, and kept unless the options say otherwise.
func (c *column) findCodes(h habits) {
	const certainRanges, suspectRanges = 20, 3
	values := c.valuesOf(c.cells)
	nines, rest := lists.Distinct(lists.Keep(values, isNines)), lists.Drop(values, isNines)
	if len(nines) == 0 || len(rest) < 2 {
		return
	}
	e := extentOf(rest)
	prices := priceName.MatchString(c.title) || spelling.Currency(c.cells[0]) != "" ||
		2*lists.Count(rest, func(v float64) bool { return strings.HasSuffix(spelling.FormatNumber(v), "9") }) >= len(rest)
	for _, v := range slices.Sorted(slices.Values(nines)) {
		gap, apart := e.gap(v), e.gap(v) > 0.6*math.Abs(v)
		switch certain := apart && gap >= certainRanges*e.width() && len(rest) > 2 && (v < 0 || !prices); {
		case h.Overrules(readPlaceholders):
		case certain:
			c.codes = append(c.codes, v)
			c.note(readPlaceholders, "In %s, %v lies far outside the other values, and was read as a missing value.", v)
		case !(v < 0 && e.low >= 0 || apart && gap > suspectRanges*e.width()):
		case h.Overrules(keptValues):
			c.codes = append(c.codes, v)
		default:
			c.note(keptValues, "In %s, %v may stand for a missing value. It was kept as a number.", v)
		}
	}
}
