public class CircularQueue<E> {
    private E[] items;
    private int first = 0, count = 0;

    public CircularQueue(int capacity) { items = (E[]) new Object[capacity]; }

    public boolean isEmpty() { return count == 0; }
    public boolean isFull() { return count == items.length; }
    public int size() { return count; }

    public boolean enqueue(E item) {
        if (isFull()) return false;
        items[(first + count++) % items.length] = item;
        return true;
    }

    public E dequeue() {
        if (isEmpty()) throw new java.util.NoSuchElementException("empty");
        E item = items[first];
        first = (first + 1) % items.length;
        count--;
        return item;
    }
}
