// Shortest paths on a made-up map, for the causes experiment. ../plant.awk explains the markers.
#include <algorithm>
#include <map>
#include <queue>
#include <sstream>
#include <string>
#include <thread>
#include <unordered_set>
#include <vector>

#define KEEP __attribute__((noinline))

struct Road {
	int to;
	int length;
};

using Map = std::vector<std::vector<Road>>;
constexpr int towns = 300;
static volatile long sink;

KEEP static std::string town_name(int town)
{
#if PLANT == 1 // planted 1 stream-for-a-number: town_name
	std::ostringstream name;
	name << "town number " << town;
	return name.str();
#else
	return "town number " + std::to_string(town);
#endif
}

KEEP static Map build_map()
{
	Map map(towns);
	for (int town = 0; town < towns; town++) {
#if PLANT == 2 // planted 2 lost-reserve: build_map
#else
		map[town].reserve(6);
#endif
		for (int road = 1; road <= 6; road++)
			map[town].push_back(
			        {(town * road * 7 + road) % towns, 1 + (town + road) % 9});
	}
	return map;
}

KEEP static int toll(const Road &road)
{
	int cost = road.length; // decoy
#if PLANT == 3 || PLANT == 10   // planted 3 slower-leaf: toll
	for (int i = 0; i < 6; i++)
		sink = sink + road.to % (i + 2);
#endif
	return cost + road.to % 3;
}

KEEP static std::vector<int> distances(const Map &map, int from)
{
	std::vector<int> best(towns, 1 << 30);
	std::priority_queue<std::pair<int, int>> open;
	open.emplace(0, from);
	best[from] = 0;
	while (!open.empty()) {
		int town = open.top().second; // decoy
		open.pop();
#if PLANT == 4 // planted 4 copies-a-vector: distances
		const auto roads = map[town];
#else
		const auto &roads = map[town];
#endif
		for (const Road &road : roads) {
			int length = best[town] + toll(road); // decoy
			if (length < best[road.to]) {
				best[road.to] = length;
				open.emplace(-length, road.to);
			}
		}
	}
	return best;
}

KEEP static const std::vector<int> &cached_distances(const Map &map, int from)
{
	static std::map<int, std::vector<int>> cache;
#if PLANT == 5 // planted 5 cache-too-small: cached_distances
	if (cache.size() > 7)
		cache.clear();
#endif
	auto found = cache.find(from); // decoy
	return found != cache.end() ? found->second : cache[from] = distances(map, from);
}

KEEP static long count_distinct(const std::vector<std::string> &names)
{
#if PLANT == 6 // planted 6 set-became-vector: count_distinct
	std::vector<std::string> seen;
	for (const auto &name : names)
		if (std::find(seen.begin(), seen.end(), name) == seen.end())
			seen.push_back(name);
#else
	std::unordered_set<std::string> seen(names.begin(), names.end());
#endif
	return static_cast<long>(seen.size()); // decoy
}

KEEP static std::string join(const std::vector<std::string> &names)
{
	std::string text;
	for (const auto &name : names) {
#if PLANT == 7 || PLANT == 10 // planted 7 quadratic-append: join
		text = text + name + ", ";
#else
		text.append(name).append(", ");
#endif
	}
	return text;
}

KEEP static void report()
{
	std::vector<std::string> names;
	for (int i = 0; i < 2 * towns; i++) {
		// NOLINTNEXTLINE(performance-inefficient-vector-operation): as users write it
		names.push_back(town_name(i * 11 % towns));
#if PLANT == 8 // planted 8 work-in-a-thread: report
		if (i % 100 == 0)
			sink = sink + count_distinct(names);
#endif
	}
	sink = sink + count_distinct(names) + static_cast<long>(join(names).size());
}

KEEP static void answer_queries(const Map &map)
{
	for (int query = 0; query < 40; query++) {
		sink = sink + cached_distances(map, query % 10)[query]; // decoy
#if PLANT == 9 // planted 9 bypasses-the-cache: answer_queries
		if (query % 8 == 0)
			sink = sink + distances(map, query)[0];
#endif
	}
}

// planted 10 two-at-once: toll join
int main()
{
	answer_queries(build_map());
	std::thread(report).join();
}
