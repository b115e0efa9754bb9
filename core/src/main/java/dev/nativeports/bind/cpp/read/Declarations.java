package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.ClassTemplate;
import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppVariable;
import dev.nativeports.bind.cpp.model.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts what the reader lists into the model. */
final class Declarations {
    private Declarations() {}

    static void addAll(Listing listing, CppApi api) {
        listing.types().stream()
                .filter(type -> type.is(CppType.Kind.ENUM))
                .forEach(type -> api.enums().putIfAbsent(type.spelling(), type.withConst(false)));
        listing.types().stream()
                .filter(type -> type.named() != null
                        && !type.declaration().keyword().isEmpty()
                        && type.spelling().matches("[\\w:]+"))
                .forEach(api.typeNames()::noteHidden);
        Map<String, CppVariable> variables = new HashMap<>();
        List<CppFunction> friends = new ArrayList<>();
        // An explicit specialisation is reached through its template.
        for (Line line : listing.lines().stream()
                .filter(each -> !each.has("specialization"))
                .toList()) {
            Optional<CppType> owner = line.has("owner") ? listing.type(line, "owner") : Optional.empty();
            if (line.tag().equals("record")) {
                CppType type = listing.type(line);
                addMember(
                        api.records().computeIfAbsent(type.spelling(), key -> new CppRecord(type)),
                        listing,
                        line,
                        true);
            } else if (line.tag().equals("alias")) {
                api.aliases().add(new CppApi.Alias(listing.place(line), owner, listing.type(line)));
            } else if (line.tag().equals("pattern")) {
                friends = addPattern(listing.place(line), line, api).friends();
            } else if (line.has("ofPattern")) {
                friends.add(listing.function(line));
            } else if (line.tag().equals("using")) {
                addTaken(listing.place(line), line.text("id"), variables, api);
            } else if (owner.isPresent()) {
                api.record(owner.get()).ifPresent(record -> addMember(record, listing, line, true));
            } else if (line.tag().equals("function")) {
                api.functions().merge(line.text("id"), listing.function(line), Declarations::fuller);
            } else if (line.tag().equals("variable")) {
                CppVariable variable = listing.variable(line);
                api.variables().putIfAbsent(variable.place().qualified(), variable);
                variables.put(line.text("id"), variable);
            }
        }
    }

    private static ClassTemplate addPattern(Place place, Line line, CppApi api) {
        ClassTemplate pattern = api.patterns().computeIfAbsent(place.qualified(), key -> ClassTemplate.empty(place));
        pattern.members().addAll(line.all("member"));
        pattern.bases().addAll(line.all("base"));
        if (line.has("primary") && pattern.parameters().isEmpty()) {
            pattern.parameters().addAll(Listing.templateParameters(line));
        }
        if (line.has("final")) {
            pattern.marks().add(CppFunction.Mark.FINAL);
        }
        return pattern;
    }

    /** What a {@code using} brings out of a namespace that is not for users. */
    private static void addTaken(Place place, String id, Map<String, CppVariable> variables, CppApi api) {
        CppFunction function = api.functions().get(id);
        CppVariable variable = variables.get(id);
        if (function != null && function.place().isInner()) {
            String own = id + " in " + place.qualified();
            api.functions().put(own, function.withId(own).with(place));
        } else if (variable != null && variable.place().isInner()) {
            api.variables()
                    .putIfAbsent(place.qualified(), new CppVariable(place, variable.type(), true, variable.value()));
        }
    }

    /** With {@code isItsOwn}, a {@code using} is the class's, and so makes what it names public. */
    static void addMember(CppRecord record, Listing listing, Line line, boolean isItsOwn) {
        if (line.tag().equals("record") && line.has("final")) {
            record.beFinal();
        } else if (line.tag().equals("base")) {
            record.bases().add(new CppRecord.Base(listing.type(line), line.has("public")));
        } else if (line.tag().equals("variable")) {
            CppVariable variable = listing.variable(line);
            if (record.variables().stream()
                    .noneMatch(known ->
                            known.place().name().equals(variable.place().name()))) {
                Place place =
                        isItsOwn && line.has("used") ? variable.place().with(Place.Access.PUBLIC) : variable.place();
                record.variables().add(new CppVariable(place, variable.type(), variable.isStatic(), variable.value()));
            }
        } else if (line.tag().equals("function")) {
            CppFunction function = listing.function(line);
            boolean isConstructor = function.kind() == CppFunction.Kind.CONSTRUCTOR;
            if (!isItsOwn || !line.has("used")) {
                record.add(function);
            } else if (!isConstructor) {
                record.add(function.with(function.place().with(Place.Access.PUBLIC)));
            } else if (function.isTemplate() || !copiesABase(function, record)) {
                record.add(function);
            }
        }
    }

    /** Those are not inherited. */
    private static boolean copiesABase(CppFunction constructor, CppRecord record) {
        return constructor.parameterTypes().size() == 1
                && record.bases().stream()
                        .anyMatch(base -> base.type()
                                .spelling()
                                .equals(constructor
                                        .parameterTypes()
                                        .get(0)
                                        .bare()
                                        .spelling()));
    }

    /** A friend's declaration has no default arguments and no comment, and may be the first. */
    private static CppFunction fuller(CppFunction first, CppFunction later) {
        boolean hasMore = !first.isTemplate() && later.required() < first.required();
        return first.is(CppFunction.Mark.FRIEND) || hasMore ? later : first;
    }
}
