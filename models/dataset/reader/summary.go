package reader

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
)

// Summary rows are known by their arithmetic. A few rows at the top or bottom are summaries if their
// values are statistics of the other rows, too closely for chance, and they stand out by a label or
// by breaking those rows' pattern.
const (
	mostAtTop, mostAtBottom = 6, 12
	mostSummaryColumns      = 12
	fewestSummarised        = 4    // or two, under a label such as "Total"
	unlikely                = 1e-3 // the chance of a coincidence, at and below which there is none
	resemblance             = 10
	telling                 = 0.02 // and above which one row adds no evidence
)

// entry is a row with numbers in it.
type entry struct {
	index, line int
	values      []float64 // NaN where there is none
	label       string
	worded      string // the statistic that the label names, if any
	labelled    bool   // no other row has its label or one like it, or it alone has none
}

// statistic is what a summary row may hold.
type statistic struct {
	name   string
	of     func(moments) []float64
	labels *regexp.Regexp
	// roughly says whether a value will do under such a label: it may cover other rows, or weigh them.
	roughly func(v float64, m moments) bool
}

func nearMean(v float64, m moments) bool { return math.Abs(v-m.mean) <= m.deviation() }

// labels matches the words with any kind of space between them.
func labels(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:` + strings.ReplaceAll(words, " ", `[\s\pZ]+`) + `)[.:]?$`)
}

var theMean = statistic{"mean", func(m moments) []float64 { return []float64{m.mean} },
	labels(`mean|average|avg|moyenne|mittelwert`), nearMean}

var statistics = []statistic{
	{"total", func(m moments) []float64 { return []float64{m.sum} }, labels(`(?:grand |sub)?totals?|sum|summe|gesamt`),
		func(v float64, m moments) bool { return math.Abs(v) > max(m.high, -m.low) || nearMean(v, m) }},
	theMean,
	{"median", func(moments) []float64 { return nil }, labels(`median`), nearMean},
	{"spread", func(m moments) []float64 {
		sample, whole := m.variance(1), m.variance(0)
		return []float64{math.Sqrt(sample), math.Sqrt(whole), sample, whole, math.Sqrt(sample / float64(m.count)),
			m.width()}
	}, labels(`sd|std|stdev`), nil},
	{"count", func(m moments) []float64 { return []float64{float64(m.count)} }, labels(`count`), nil},
	{"minimum", func(m moments) []float64 { return []float64{m.low} }, labels(`m[ií]n(?:im.*)?`), nil},
	{"maximum", func(m moments) []float64 { return []float64{m.high} }, labels(`m[aá]x(?:im.*)?`), nil},
	// A grade book states them under its header.
	{"full marks", func(moments) []float64 { return nil },
		labels(`points possible|possible points|out of|(?:max(?:imum|\.)?|full) (?:points|scores?|marks)`),
		func(v float64, m moments) bool { return v >= m.mean }},
}

// coincidence is the chance that a row like the others would hold the statistic in this column: 0 if v is not it.
func (s statistic) coincidence(v float64, m moments) float64 {
	const exact, totalsSlack = 1e-7, 0.005
	decimals := decimalsOf(v, 0)
	tolerance := 0.5001 * math.Pow10(-decimals)
	if s.name == "total" { // of values that were rounded afterwards
		tolerance = max(math.Pow10(-max(decimals, m.decimals))/2,
			min(float64(m.count)*math.Pow10(-m.decimals)/2, totalsSlack*math.Abs(v)))
	}
	candidates := s.of(m)
	for _, want := range candidates {
		off := math.Abs(v - want)
		if off > tolerance || math.IsNaN(off) {
			continue
		}
		// These come about too often to be evidence.
		if m.width() == 0 || want == m.low || want == m.high || s.name == "count" && m.gap(v) <= m.width() {
			return 1
		}
		chance := 2 * tolerance / (2.5 * m.deviation()) // the peak of a normal density is 1 / 2.5σ
		if off <= exact*math.Abs(want) {
			chance = min(1, math.Pow10(-max(decimals, m.decimals))/(2.5*m.deviation())) / 4
		}
		if m.gap(v) > 0 {
			chance /= 10
		}
		return min(1, chance*float64(len(candidates)))
	}
	return 0
}

// verdict is what one row is to the others.
type verdict struct {
	name       string // of its statistic, if it holds one
	chance     float64
	calculated bool // and not merely labelled as one
	worded     bool
}

func (s statistic) judge(e entry, body tally) verdict {
	v := verdict{name: s.name, chance: 1, worded: e.worded == s.name}
	filled, matched, rough := 0, 0, 0
	for j, m := range body.columns {
		if math.IsNaN(e.values[j]) || m.count < 2 {
			continue
		}
		filled++
		if chance := s.coincidence(e.values[j], m); chance > 0 {
			matched, v.chance = matched+1, v.chance*chance
		} else if s.name == "total" { // a row of totals has means or rates in some columns
			v.chance *= cmp.Or(theMean.coincidence(e.values[j], m), 1)
		}
		if s.roughly != nil && s.roughly(e.values[j], m) {
			rough++
		}
	}
	v.calculated = matched >= 2 && 2*matched > filled ||
		s.name == "total" && (matched >= 2 || matched == 1 && e.labelled)
	switch {
	case v.worded && v.calculated:
		v.chance *= unlikely
	case v.worded && 2*rough > filled:
		v.chance = unlikely
	case !v.calculated || body.rows < fewestSummarised:
		return verdict{chance: 1}
	// Nobody writes the others alone without saying what they are.
	case !e.labelled && s.name != "total" && s.name != "mean":
		v.chance = 1
	}
	return v
}

// judgeBlock names each row of a block of summaries, and gives the chance that they are none.
func judgeBlock(block []entry, body tally) (names []string, chance float64) {
	chance = 1
	calculated, unexplained, standsOut := 0, 0, false
	for _, e := range block {
		best := verdict{chance: 1}
		for _, s := range statistics {
			if v := s.judge(e, body); v.name != "" && (best.name == "" || v.chance < best.chance) {
				best = v
			}
		}
		switch {
		case best.calculated:
			calculated++
		case best.name == "" && e.labelled: // such as a quartile, between a mean and a maximum
			unexplained, best.name = unexplained+1, "summary"
		case best.name == "":
			return nil, 1
		}
		// Many blocks are tried, so a row that could be data counts against this one.
		if e.worded == "" && body.resembles(e.values) {
			chance *= resemblance
		}
		if best.chance < telling && (best.worded || !slices.Contains(names, best.name) || !body.resembles(e.values)) {
			chance *= best.chance
			standsOut = standsOut || e.labelled || body.isBrokenBy(e.values)
		}
		names = append(names, best.name)
	}
	if !standsOut || unexplained > calculated || chance > unlikely {
		return nil, 1
	}
	return names, chance
}

// findSummaries maps the index of each summary row to its statistic. The edges hold the rows that core does not.
func findSummaries(edges []entry, core tally) (found map[int]string) {
	least := 1.0
	for top := 0; top <= min(mostAtTop, len(edges)); top++ {
		for end := len(edges); end >= max(top, len(edges)-mostAtBottom); end-- {
			body := core.with(edges[top:end])
			above, chanceAbove := judgeBlock(edges[:top], body)
			if len(above) < top {
				continue
			}
			below, chanceBelow := judgeBlock(edges[end:], body)
			if chance := chanceAbove * chanceBelow; chance < least && len(below) == len(edges)-end {
				least, found = chance, map[int]string{}
				names := slices.Concat(above, below)
				for i, e := range slices.Concat(edges[:top], edges[end:]) {
					found[e.index] = names[i]
				}
			}
		}
	}
	return found
}
