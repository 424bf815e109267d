package score

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

const madeUpSubjects = 100

// about is a made-up article, with five of its subject's eight words.
func about(subject, serial int) (text Text) {
	for _, word := range rand.New(rand.NewPCG(uint64(subject), uint64(serial))).Perm(8)[:5] {
		text.Title += fmt.Sprintf("word%c%c%cx ", 'a'+subject/26, 'a'+subject%26, 'a'+word)
	}
	return text
}

// articlesOn makes up some articles on each of some subjects.
func articlesOn(each int, subjects ...int) (texts []Text) {
	for _, subject := range subjects {
		for serial := range each {
			texts = append(texts, about(subject, serial))
		}
	}
	return texts
}

// The subjects that the tests name. The model knows them best.
const (
	yen = iota
	typhoon
	baseball
)

var latentModel = sync.OnceValue(func() *Model {
	texts := articlesOn(30, yen, typhoon, baseball)
	for subject := range madeUpSubjects {
		texts = append(texts, articlesOn(8, subject)...)
	}
	return Fit(texts)
})

// morning is the candidates: the day's news, one on each subject from the newest given, and then older articles that
// were passed over, a page and a half on the yen and five on typhoons.
type morning struct {
	candidates []Candidate
	subjects   []int
}

func morningWith(newest ...int) (m morning) {
	add := func(c Candidate, count, subject int) {
		for _, c.Vector = range vectorsOf(latentModel(), articlesOn(count, subject)...) {
			m.candidates, m.subjects = append(m.candidates, c), append(m.subjects, subject)
		}
	}
	for _, subject := range newest {
		add(Candidate{}, 1, subject)
	}
	for subject := baseball + 1; subject < madeUpSubjects; subject++ {
		add(Candidate{Age: day / 2}, 4, subject)
	}
	add(Candidate{Age: 2 * day, PassedOver: 1}, 30, yen)
	add(Candidate{Age: 5 * day, PassedOver: 9}, 5, typhoon)
	return m
}

// firstPage gives the subject of each article.
func (m morning) firstPage(taste Taste) (subjects []int) {
	for _, placed := range latentModel().Profile(taste).Rank(m.candidates)[:FirstPage] {
		subjects = append(subjects, m.subjects[placed.Index])
	}
	return subjects
}

func countOf(subject int, page []int) int {
	return len(slices.DeleteFunc(slices.Clone(page), func(s int) bool { return s != subject }))
}

func read(count, subject int) []*Vector {
	return vectorsOf(latentModel(), articlesOn(count, subject)...)
}

func TestAMuchOpenedSubjectLeavesRoomForAnotherAndForNews(t *testing.T) {
	taste, m := Taste{Opened: append(read(25, yen), read(1, typhoon)...)}, morningWith(baseball)
	page := m.firstPage(taste)
	if page[0] != yen || countOf(typhoon, page) != 3 || page[FirstPage-leastNews] != baseball {
		t.Errorf("the first page is on %v", page)
	}
	placed := latentModel().Profile(taste).Rank(m.candidates)
	if reason := placed[slices.Index(page, typhoon)].Reason; reason != ReasonOpened {
		t.Errorf("the typhoon has reason %d", reason)
	}
	if !slices.Equal(placed, latentModel().Profile(taste).Rank(m.candidates)) {
		t.Error("the order came out differently the second time")
	}
	if order := slices.Sorted(slices.Values(orderOf(placed))); len(slices.Compact(order)) != len(m.candidates) {
		t.Errorf("not each once: %v", order)
	}
}

func TestLikesLeaveRoomForASubjectThatIsOnlyOpened(t *testing.T) {
	page := morningWith().firstPage(Taste{Liked: read(9, yen), Opened: read(4, typhoon)})
	if countOf(typhoon, page) != 2 || countOf(yen, page) != 16 {
		t.Errorf("the first page is on %v", page)
	}
}

func TestNewsGivesWayAsTheTasteBecomesKnown(t *testing.T) {
	for opens, news := range map[int]int{6: 9, 14: 5, 60: leastNews} {
		if page := morningWith().firstPage(Taste{Opened: read(opens, yen)}); countOf(yen, page) != FirstPage-news {
			t.Errorf("after %d opens the first page is on %v", opens, page)
		}
	}
}

func TestTheDaysStrongMatchesGiveNoPlaceToAStrayOpen(t *testing.T) {
	m := morningWith(slices.Repeat([]int{yen}, FirstPage)...)
	page := m.firstPage(Taste{Opened: append(read(25, yen), read(1, typhoon)...)})
	if slices.Contains(page, typhoon) {
		t.Errorf("the first page is on %v", page)
	}
}

func TestTheSharedPageBringsBackNothingKnownOrUnwanted(t *testing.T) {
	opened, known := append(read(5, yen), read(1, typhoon)...), morningWith()
	for i, subject := range known.subjects {
		known.candidates[i].Known = subject == typhoon
	}
	struck := strings.Fields(about(typhoon, 0).Title)
	for name, page := range map[string][]int{
		"known":      known.firstPage(Taste{Opened: opened}),
		"dismissed":  morningWith(typhoon).firstPage(Taste{Opened: opened, Dismissed: read(1, typhoon)}),
		"struck out": morningWith().firstPage(Taste{Opened: opened, Ignored: struck}),
	} {
		if slices.Contains(page, typhoon) {
			t.Errorf("%s: the first page is on %v", name, page)
		}
	}
}

func TestAReaderWhoOnlyRatesGetsTheBestMatchesAlone(t *testing.T) {
	if page := morningWith().firstPage(Taste{Liked: read(3, yen)}); countOf(yen, page) != FirstPage {
		t.Errorf("the first page is on %v", page)
	}
}
