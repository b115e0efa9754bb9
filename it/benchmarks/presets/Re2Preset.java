package presets;

import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;
import org.bytedeco.javacpp.tools.Info;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;

/** As much of re2 as JavaCPP compiles. It has no templates, and so no {@code FullMatch}. */
@Properties(
        target = "preset.re2",
        value =
                @Platform(
                        compiler = "cpp17",
                        include = {"re2/stringpiece.h", "re2/re2.h", "re2/set.h", "re2/filtered_re2.h"},
                        link = "re2"))
public class Re2Preset implements InfoMapper {
    @Override
    public void map(InfoMap infoMap) {
        infoMap.put(new Info("__cpp_lib_string_view").define(false))
                .put(new Info("re2.h")
                        .linePatterns("namespace re2_internal \\{", "}  // namespace hooks")
                        .skip())
                .put(new Info("re2::RE2::Set::Set").skip())
                .put(new Info("re2::RE2::Set").purify())
                .put(new Info("std::string")
                        .annotations("@StdString")
                        .valueTypes("BytePointer", "String")
                        .pointerTypes("@Cast({\"char*\", \"std::string*\"}) BytePointer"))
                .put(new Info("std::vector<int>").pointerTypes("IntVector").define())
                .put(new Info("std::vector<std::string>")
                        .pointerTypes("StringVector")
                        .define())
                .put(new Info("std::map<std::string,int>")
                        .pointerTypes("StringIntMap")
                        .define())
                .put(new Info("std::map<int,std::string>")
                        .pointerTypes("IntStringMap")
                        .define())
                .put(new Info(
                                "re2::StringPiece::begin",
                                "re2::StringPiece::end",
                                "re2::StringPiece::data",
                                "re2::StringPiece::rbegin",
                                "re2::StringPiece::rend",
                                "re2::StringPiece::const_reverse_iterator",
                                "re2::RE2::Arg",
                                "re2::Prog",
                                "re2::Regexp",
                                "re2::RE2::Regexp",
                                "re2::PrefilterTree",
                                "re2::RE2::FullMatchN",
                                "re2::RE2::PartialMatchN",
                                "re2::RE2::ConsumeN",
                                "re2::RE2::FindAndConsumeN",
                                "std::ostream")
                        .skip());
    }
}
