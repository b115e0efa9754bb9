package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class EchoServerIT {
    @Test
    void theServerAnswersWithWhatItWasSent() {
        assertEquals("héllo", EchoServer.roundTrip("héllo"));
    }
}
