package score

// pool is some articles that are compared with one other article after another: in the latent space or, if the
// model has none, by their terms.
type pool struct {
	model    *Model
	articles []*Vector
	subjects []point
	probe    *direction // only without a latent space; empty between comparisons
}

// termsToLatent is about how much less alike articles on one subject are in their terms than in the latent space.
const termsToLatent = 3

func (m *Model) poolOf(articles []*Vector) *pool {
	p := &pool{model: m, articles: articles}
	if len(m.axes) == 0 {
		p.probe = new(direction)
		return p
	}
	p.subjects = make([]point, len(articles))
	for i, v := range articles {
		p.subjects[i] = m.subjectOf(v)
	}
	return p
}

// subjectOf is the direction in which an article lies from the average one, or the origin if it has no place.
func (m *Model) subjectOf(v *Vector) point {
	apart := v.place
	if apart != (point{}) {
		apart.add(-1, &m.average)
	}
	return apart.unit()
}

// likenessTo says how like an article each of the pool's is, apart from some words.
func (p *pool) likenessTo(v *Vector, ignored []*Vector) []float32 {
	likeness := make([]float32, len(p.articles))
	if p.probe == nil {
		subject := p.model.subjectOf(v)
		for _, word := range ignored {
			subject.remove(&word.place)
		}
		for i := range p.subjects {
			likeness[i] = subject.dot(&p.subjects[i])
		}
		return likeness
	}
	p.probe.terms.add(termsToLatent, v.bag)
	for _, word := range ignored {
		p.probe.unlearn(word)
	}
	for i, article := range p.articles {
		likeness[i] = p.probe.terms.dot(article.bag)
	}
	p.probe.unlearn(v)
	return likeness
}
