package steer

type candidate[V any] struct {
	spot     *spot[V]
	estimate float64
}

// A queue is a heap with the most promising candidate first. container/heap would allocate each one.
type queue[V any] []candidate[V]

func (q *queue[V]) push(c candidate[V]) {
	*q = append(*q, c)
	heap := *q
	for i := len(heap) - 1; i > 0 && heap[i].estimate < heap[(i-1)/2].estimate; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue[V]) pop() *spot[V] {
	heap, last := *q, len(*q)-1
	first := heap[0].spot
	heap[0], *q = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].estimate < heap[child].estimate {
			child++
		}
		if heap[child].estimate >= heap[i].estimate {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return first
}
