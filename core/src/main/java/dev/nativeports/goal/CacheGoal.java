package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.CacheUpkeep;
import dev.nativeports.store.CacheUpkeep.Item;
import dev.nativeports.store.CacheUpkeep.Removal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code cache} goal: verify, prune, and show what is left. */
public final class CacheGoal {
    private static final String SIZE_UNITS = "KMGT";
    private static final Pattern SIZE = Pattern.compile("([0-9]{1,15}(?:[.][0-9]+)?) ?(?:([KMGT])I?)?B?");
    private static final Pattern AGE = Pattern.compile("([0-9]{1,6}) ?(|[wdh]|weeks?|days?|hours?)");

    private final Path root;
    private final Log log;

    public CacheGoal(Path root, Log log) {
        this.root = root;
        this.log = log;
    }

    /** What the cache holds. */
    public record Contents(Path folder, int entries, long bytes) {}

    /** With neither limit, nothing is pruned. */
    public Contents run(boolean verify, @Nullable String maxAge, @Nullable String maxSize) {
        Instant usedBefore = maxAge == null ? Instant.MIN : Instant.now().minus(age(maxAge));
        long maxBytes = maxSize == null ? Long.MAX_VALUE : bytes(maxSize);
        CacheUpkeep upkeep = new CacheUpkeep(root, log);
        return Io.get("look after the cache in " + root, () -> {
            if (maxAge != null || maxSize != null) {
                report(upkeep.prune(usedBefore, maxBytes));
            }
            if (verify) {
                verify(upkeep);
            }
            List<Item> items = upkeep.items();
            showSizes(items);
            return new Contents(
                    root, items.size(), items.stream().mapToLong(Item::bytes).sum());
        });
    }

    private void verify(CacheUpkeep upkeep) throws IOException {
        List<Item> entries = upkeep.items().stream().filter(Item::isEntry).toList();
        List<Item> damaged = new ArrayList<>();
        for (Item entry : entries) {
            log.progress("verifying " + entry.id());
            upkeep.damage(entry).ifPresent(fault -> {
                log.warn(entry.id() + " is damaged: " + fault);
                damaged.add(entry);
            });
        }
        log.info("verified " + count(entries) + ": " + damaged.size() + " damaged");
        if (!damaged.isEmpty()) {
            upkeep.discard(damaged);
            log.info("the next build that needs a damaged entry makes it again");
        }
    }

    private void report(Removal removal) {
        removal.removed().forEach(item -> log.debug("removed " + item.id()));
        log.info("removed " + count(removal.removed()) + ", " + size(removal.removed()));
        if (!removal.inUse().isEmpty()) {
            log.info("kept " + count(removal.inUse()) + ", " + size(removal.inUse()) + ", in use by running builds");
        }
    }

    private void showSizes(List<Item> items) throws IOException {
        log.info("the cache in " + root + " holds " + count(items) + ", " + size(items));
        items.stream()
                .collect(Collectors.groupingBy(Item::bucket, TreeMap::new, Collectors.toList()))
                .forEach((bucket, own) ->
                        log.info(String.format(Locale.ROOT, "  %-24s %10s  %s", bucket, size(own), count(own))));
        long staged = CacheUpkeep.size(root.resolve("tmp"));
        if (staged > 0) {
            log.info(String.format(Locale.ROOT, "  %-24s %10s  unfinished work", "tmp", size(staged)));
        }
    }

    private static String count(List<Item> items) {
        return items.size() + (items.size() == 1 ? " entry" : " entries");
    }

    private static String size(List<Item> items) {
        return size(items.stream().mapToLong(Item::bytes).sum());
    }

    private static String size(long bytes) {
        int power = Math.min(SIZE_UNITS.length(), (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10);
        return power == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, power), SIZE_UNITS.charAt(power - 1));
    }

    static long bytes(String text) {
        Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
        // "5" is far more likely a forgotten unit than a wish to keep five bytes.
        if (!size.matches() || text.strip().matches("[0-9.]*[1-9][0-9.]*")) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of("'" + text + "' in ", Hint.parameter("maxSize"), " is not a size"))
                    .hint("write a number with a unit, such as 500M or 5G; 0 empties the cache");
        }
        int power = size.group(2) == null ? 0 : SIZE_UNITS.indexOf(size.group(2)) + 1;
        return (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
    }

    static Duration age(String text) {
        Matcher age = AGE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!age.matches()) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of("'" + text + "' in ", Hint.parameter("maxAge"), " is not an age"))
                    .hint("write hours, days or weeks, such as 12h, 30d or 8w");
        }
        int hours = age.group(2).startsWith("h") ? 1 : age.group(2).startsWith("w") ? 7 * 24 : 24;
        return Duration.ofHours(Long.parseLong(age.group(1)) * hours);
    }
}
