"""Projects: trees and exports that `treegen update` keeps true to their lists."""
