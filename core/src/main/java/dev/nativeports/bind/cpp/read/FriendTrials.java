package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.ClassTemplate;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppType;
import java.util.ArrayList;
import java.util.List;

/** Writes calls of the friends that a class template defines. Only a call's arguments lead clang to one. */
final class FriendTrials {
    private FriendTrials() {}

    /** A derived class names the parameters' types as the template does. The call is outside it, where no member hides the friend. */
    static String question(CppFunction friend, ClassTemplate pattern, CppType instance, String name) {
        String scope = "np_scope_" + name;
        StringBuilder code = new StringBuilder("struct " + scope + " : ::" + instance.spelling() + " { ");
        List<String> written = TemplateTrials.split(instance.spelling()).orElse(List.of());
        for (int i = 0;
                i < Math.min(pattern.parameters().size(), instance.parts().size());
                i++) {
            CppType argument = instance.parts().get(i);
            if (!argument.equals(CppType.VALUE)) {
                code.append(TemplateTrials.binding(pattern.parameters().get(i), argument.code()));
            } else if (i + 1 < written.size()) {
                code.append(TemplateTrials.binding(pattern.parameters().get(i), written.get(i + 1)));
            }
        }
        List<String> values = new ArrayList<>();
        for (CppFunction.Parameter parameter : friend.parameters()) {
            code.append("using np_%d = %s; ".formatted(values.size(), parameter.written()));
            values.add(TemplateTrials.value(scope + "::np_" + values.size()));
        }
        return TemplateTrials.within(
                pattern.place(),
                "%s}; const bool %s = noexcept(%s(%s));"
                        .formatted(code, name, friend.name(), String.join(", ", values)));
    }
}
