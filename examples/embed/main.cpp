// Resolves one rest with the library: embed RULES PARTY PROCEDURE SEED

#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include <rest/engine.hpp>
#include <rest/party_file.hpp>
#include <rest/report.hpp>
#include <rest/request.hpp>
#include <rest/rules.hpp>
#include <rest/source.hpp>

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv, argv + argc);
  if (arguments.size() != 5) {
    std::cerr << "usage: embed RULES PARTY PROCEDURE SEED\n";
    return 2;
  }

  const rest::Rules rules = rest::load_rules(arguments[1]);
  const rest::PartyFile file(rest::read_source(arguments[2]));
  const rest::Party party = file.read(rules);

  const rest::Call call{.procedure = arguments[3], .seed = arguments[4]};
  const rest::Request request = rest::read_request(rules, party, call);
  const rest::Result result = rest::resolve(rest::prepare(rules, party, request));

  std::cout << rest::text_report(result);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "embed: " << error.what() << '\n';
  return 1;
}
