package score

import (
	"slices"
	"testing"
	"time"

	"tasuki/db"
)

func titled(titles ...string) (texts []Text) {
	for _, title := range titles {
		texts = append(texts, Text{Title: title})
	}
	return texts
}

func vectorsOf(m *Model, texts ...Text) (vectors []*Vector) {
	for _, text := range texts {
		vectors = append(vectors, m.Analyse(text))
	}
	return vectors
}

func candidatesOf(m *Model, texts ...Text) (candidates []Candidate) {
	for _, text := range texts {
		candidates = append(candidates, Candidate{Vector: m.Analyse(text), Source: text.Source})
	}
	return candidates
}

func orderOf(placed []Placed) (order []int) {
	for _, p := range placed {
		order = append(order, p.Index)
	}
	return order
}

func checkOrder(t *testing.T, placed []Placed, want ...int) {
	t.Helper()
	if got := orderOf(placed); !slices.Equal(got[:len(want)], want) {
		t.Errorf("order %v, want it to start %v", got, want)
	}
}

var news = titled("円相場が急落", "台風が九州に上陸", "Kubernetesの障害に備える", "ふるさと納税の返礼品", "Googleの新しい地図")

func TestOneLikeLiftsItsSubjectAndNamesIt(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Liked: vectorsOf(m, Text{Title: "Ｋｕｂｅｒｎｅｔｅｓの記事を発表"})})
	placed := p.Rank(candidatesOf(m, news...))
	if placed[0] != (Placed{2, 0}) || placed[1].Reason != NoReason ||
		!slices.Equal(p.Interests(), []string{"Kubernetes"}) {
		t.Errorf("placed %v with interests %q", placed, p.Interests())
	}
}

func TestADismissalSinksItsSubjectAndLiftsNothing(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Dismissed: vectorsOf(m, Text{Title: "円相場の行方"})})
	checkOrder(t, p.Rank(candidatesOf(m, news...)), 1, 2, 3, 4, 0)
	if !slices.Contains(p.Aversions(), "円相場") || len(p.Interests()) > 0 {
		t.Errorf("aversions %q, interests %q", p.Aversions(), p.Interests())
	}
}

func TestTypedWordsExplainOnlyArticlesThatContainThem(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Words: []string{"Go", " ", "ふるさと", "go", "台風が上陸"}})
	if want := []string{"Go", "ふるさと", "台風が上陸"}; !slices.Equal(p.Interests(), want) {
		t.Fatalf("interests %q, want %q", p.Interests(), want)
	}
	reasons := map[int]Reason{}
	for _, placed := range p.Rank(candidatesOf(m, news...)) {
		reasons[placed.Index] = placed.Reason
	}
	if reasons[3] != 1 || reasons[1] != ReasonSimilar || reasons[4] != NoReason {
		t.Errorf("reasons %v", reasons)
	}
}

func TestAnIgnoredWordNeitherCountsNorExplains(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Liked: vectorsOf(m, Text{Title: "Kubernetesと台風の話"}), Ignored: []string{"kubernetes"}})
	checkOrder(t, p.Rank(candidatesOf(m, news...)), 1, 0, 2, 3, 4)
	if !slices.Equal(p.Interests(), []string{"台風"}) {
		t.Errorf("interests %q", p.Interests())
	}
}

func TestTopicsJoinTheMatch(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Liked: vectorsOf(m, Text{Title: "地震に備える", Topics: []string{"防災"}})})
	checkOrder(t, p.Rank(candidatesOf(m, news[0], Text{Title: "台風が上陸", Topics: []string{"防災"}})), 1, 0)
}

func TestAgeDecidesAmongEqualsAndWearsAMatchDown(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Liked: vectorsOf(m, news[1])})
	candidates := candidatesOf(m, news[1], news[1], news[1], news[0], news[0], news[0])
	candidates[0].Age, candidates[1].Age = 60*day, time.Hour
	checkOrder(t, p.Rank(candidates), 2, 1, 3, 4, 5, 0)
}

func TestANewcomerGetsWhatIsPopularImportantAndVaried(t *testing.T) {
	p := Fit(nil).Profile(Taste{})
	placed := p.Rank([]Candidate{{Importance: 0.1}, {}, {Importance: 0.9}, {OfficeLikes: 3, Age: time.Hour}})
	checkOrder(t, placed, 3, 2, 1, 0)
	if placed[0].Reason != ReasonPopular || placed[1].Reason != NoReason {
		t.Errorf("placed %v", placed)
	}

	busy := slices.Repeat([]Candidate{{Source: 1}}, 100)
	for i := range 30 {
		busy = append(busy, Candidate{Source: db.SourceID(2 + i%3), Age: day})
	}
	fromOthers := slices.DeleteFunc(orderOf(p.Rank(busy))[:FirstPage], func(i int) bool { return i < 100 })
	if len(fromOthers) < 8 {
		t.Errorf("only %d of the first page are from the quiet sources", len(fromOthers))
	}
}

func TestEveryCandidateIsPlacedOnceAndTiesKeepTheirOrder(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Liked: vectorsOf(m, Text{})})
	equals := []Candidate{{Source: 3}, {Source: 2, Age: -day}, {Source: 1, Vector: m.Analyse(Text{})}}
	checkOrder(t, p.Rank(equals), 0, 1, 2)
	if placed := p.Rank(nil); len(placed) > 0 {
		t.Errorf("placed %v from nothing", placed)
	}
}
