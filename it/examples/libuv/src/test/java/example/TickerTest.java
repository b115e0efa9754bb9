package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TickerTest {
    @Test
    void theTimerCallsBackIntoJava() {
        assertEquals(5, Ticker.tick(5));
    }
}
