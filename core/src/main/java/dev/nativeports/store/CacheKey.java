package dev.nativeports.store;

import dev.nativeports.api.Message;
import dev.nativeports.secret.Urls;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The named inputs of a cache entry. They are kept beside the entry, so that a miss can say what changed.
 *
 * @param subject what the entry is of, such as a port's name; safe in a file name
 * @param portable inputs that are the same on any machine that could use the entry: no paths, no compiler
 * @param local inputs that only this machine has, such as its compiler
 * @param open the local inputs that an entry which is there already may have had any value of
 * @param shareable whether the entry is relocatable, and may be in a binary cache
 * @param withheld why this build may not put it there, if the user should know
 * @param late what else an entry must agree in
 */
public record CacheKey(
        String subject,
        Map<String, String> portable,
        Map<String, String> local,
        Set<String> open,
        boolean shareable,
        @Nullable Message withheld,
        LateInputs late) {

    public static CacheKey of(String subject) {
        return new CacheKey(subject, Map.of(), Map.of(), Set.of(), false, null, LateInputs.NONE);
    }

    public CacheKey with(String name, String value) {
        return new CacheKey(subject, plus(portable, name, value), local, open, shareable, withheld, late);
    }

    public CacheKey withLocal(String name, String value) {
        return new CacheKey(subject, portable, plus(local, name, value), open, shareable, withheld, late);
    }

    /** Lets an entry serve whatever it had for this local input. */
    public CacheKey openTo(String name) {
        return new CacheKey(
                subject,
                portable,
                local,
                Stream.concat(open.stream(), Stream.of(name)).collect(Collectors.toSet()),
                shareable,
                withheld,
                late);
    }

    /** Whether an entry that was made from these inputs serves. */
    boolean accepts(Map<String, String> made) {
        Map<String, String> theirs = new TreeMap<>(made);
        Map<String, String> ours = inputs();
        Stream.of(theirs, ours).forEach(inputs -> inputs.keySet().removeAll(open));
        return theirs.equals(ours);
    }

    /** This key with every input of another, each name behind {@code label}. */
    public CacheKey including(String label, CacheKey other) {
        CacheKey key = shared(shareable && other.shareable)
                .withholding(Optional.ofNullable(withheld == null ? other.withheld : withheld));
        for (Map.Entry<String, String> input : other.portable.entrySet()) {
            key = key.with(label + input.getKey(), input.getValue());
        }
        for (Map.Entry<String, String> input : other.local.entrySet()) {
            key = key.withLocal(label + input.getKey(), input.getValue());
        }
        for (String name : other.open) {
            key = key.openTo(label + name);
        }
        return key;
    }

    public CacheKey shared(boolean allowed) {
        return new CacheKey(subject, portable, local, open, allowed, withheld, late);
    }

    /** Keeps this build from pushing the entry, or with no reason lets it. */
    public CacheKey withholding(Optional<Message> reason) {
        return new CacheKey(subject, portable, local, open, shareable, reason.orElse(null), late);
    }

    /** For an entry that is neither pushed nor restored. */
    public CacheKey unshared(String reason) {
        return shared(false).withholding(Optional.of(Message.of(reason)));
    }

    public CacheKey checking(LateInputs inputs) {
        return new CacheKey(subject, portable, local, open, shareable, withheld, inputs);
    }

    /** Why an entry of this key does not serve. */
    Optional<String> difference(Path entry) {
        return late.difference(entry.resolve(LateInputs.FILE));
    }

    /** The hash of the portable inputs. */
    public String portableHash() {
        return Hashes.sha256(subject + "\n" + lines(portable));
    }

    /** The entry's folder name. */
    public String folder() {
        return folder(0);
    }

    /** The folder of one of the entries that differ only in their late inputs. */
    String folder(int variant) {
        return subject + "-" + portableHash().substring(0, 20) + "-"
                + Hashes.sha256(lines(local) + (variant == 0 ? "" : variant)).substring(0, 8);
    }

    /** The subject in a name that {@link #folder} gave. */
    static Optional<String> subjectOf(String folder) {
        Matcher parts = Pattern.compile("(.*)-[0-9a-f]{20}-[0-9a-f]{8}").matcher(folder);
        return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
    }

    /** As an entry's record lists them: a hash stands for the secrets of a URL. */
    Map<String, String> inputs() {
        Map<String, String> all = new TreeMap<>(portable);
        local.forEach((name, value) -> all.put(portable.containsKey(name) ? "local " + name : name, value));
        all.replaceAll((name, value) -> {
            String shown = Urls.withoutSecrets(value);
            return shown.equals(value) ? value : shown + " " + Hashes.sha256(value);
        });
        return all;
    }

    private static String lines(Map<String, String> inputs) {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, String> input : new TreeMap<>(inputs).entrySet()) {
            String value = input.getValue().replace("\\", "\\\\").replace("\n", "\\n");
            text.append(input.getKey()).append(": ").append(value).append('\n');
        }
        return text.toString();
    }

    private static Map<String, String> plus(Map<String, String> inputs, String name, String value) {
        Map<String, String> more = new TreeMap<>(inputs);
        more.put(name, value);
        return Collections.unmodifiableMap(more);
    }
}
