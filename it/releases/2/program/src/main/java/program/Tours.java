package program;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Runs each tour by name, since a tour is compiled only with its port and may lie in another jar. */
public final class Tours {
    private Tours() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        for (String name : new String[] {"Abacus", "Hiredis", "Libuv", "Ports"}) {
            ((Runnable) Class.forName("program." + name + "Tour").getConstructor().newInstance()).run();
        }
    }

    static void say(String topic, Object... values) {
        System.out.println(topic + ": " + Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    static String thrown(Runnable action) {
        try {
            action.run();
            return "nothing";
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName();
        }
    }
}
