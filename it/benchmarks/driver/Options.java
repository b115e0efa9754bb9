package driver;

import java.util.ArrayList;
import java.util.List;

/** The command line. */
record Options(List<String> libraries, List<String> cases, int runs, int plainRuns, List<String> mavenArguments) {
    private static final List<String> LIBRARIES = List.of("hiredis", "libuv", "ibverbs", "nccl");
    private static final List<String> CASES =
            List.of("unchanged", "warm", "restore", "cold", "call", "targets", "limits");

    static final String HELP = """
            usage: it/benchmarks/run [option...]
              --libraries=LIST  some of hiredis,libuv,ibverbs,nccl (nccl includes cuda)
              --cases=LIST      some of unchanged,warm,restore,cold,call,targets,limits (default: unchanged,warm,cold,call)
              --runs=N          builds of the floor and of ours in each case, and JMH forks (default 3)
              --plain-runs=N    builds with plain JavaCPP in each case; 0 leaves it out (default 1)
              -Dname=value      passed to every Maven build
            nccl needs a CUDA 13 toolkit in CUDA_HOME or /usr/local/cuda. Unless NCCL_ROOT_DIR is set, micromamba fetches NCCL.""";

    static Options parse(List<String> arguments) {
        List<String> libraries = LIBRARIES;
        List<String> cases = List.of("unchanged", "warm", "cold", "call");
        int runs = 3;
        int plainRuns = 1;
        List<String> maven = new ArrayList<>();
        for (String argument : arguments) {
            String value = argument.substring(argument.indexOf('=') + 1);
            if (argument.startsWith("--libraries=")) {
                libraries = some(LIBRARIES, value);
            } else if (argument.startsWith("--cases=")) {
                cases = some(CASES, value);
            } else if (argument.matches("--runs=[1-9][0-9]{0,3}")) {
                runs = Integer.parseInt(value);
            } else if (argument.matches("--plain-runs=[0-9]{1,4}")) {
                plainRuns = Integer.parseInt(value);
            } else if (argument.startsWith("-D")) {
                maven.add(argument);
            } else {
                throw new IllegalStateException("'" + argument + "' is not a valid option\n" + HELP);
            }
        }
        if (plainRuns == 0 && cases.contains("call")) {
            throw new IllegalStateException(
                    "the call case needs plain JavaCPP: raise --plain-runs, or leave the case out");
        }
        return new Options(libraries, cases, runs, plainRuns, maven);
    }

    private static List<String> some(List<String> all, String list) {
        List<String> chosen = List.of(list.split(",", -1));
        if (!all.containsAll(chosen)) {
            throw new IllegalStateException("'" + list + "' is not a list of " + all);
        }
        return all.stream().filter(chosen::contains).toList();
    }
}
